package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/diagram"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

type diagramFlags struct {
	job      batch.Job
	files    diagram.Files
	style    diagram.Diagram
	position analysis.Request
	bottom   string
	arrows   []string
}

func newDiagramCommand() *cobra.Command {
	var f diagramFlags
	cmd := &cobra.Command{
		Use:   "diagram [FEN|FILE|-]... --out FILE",
		Short: "Draw positions, as SVG or PNG",
		Long: `Draw positions: FENs, files of one FEN a line, PDN files, or - for standard
input. A PDN problem is drawn at its setup, and a game at its last position.
Several pictures are numbered: --out p.png writes p-1.png, p-2.png and so on.`,
		Example: `  kelso diagram W:W19,27,31:B5,12,17 --arrow 19-16 --out shot.png
  kelso diagram --moves "11-15 23-19" --caption "Old Faithful" --out opening.svg
  kelso diagram problems.pdn --print --bottom mover --out sheets.html`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.files.Name, "out", "o", "", "write to `FILE`: .svg, .png, or .html for sheets to print")
	flags.BoolVar(&f.files.Sheets, "sheet", false, "put twelve diagrams in each picture")
	flags.IntVar(&f.files.Pixels, "size", diagram.DefaultPixels, "make each diagram `N` pixels wide")
	flags.BoolVar(&f.style.Print, "print", false, "black on white, as in books")
	flags.BoolVar(&f.style.Numbers, "numbers", true, "number the squares; --numbers=false leaves them bare")
	flags.StringVar(&f.bottom, "bottom", "black", "put `SIDE` at the bottom: black, white or mover")
	flags.StringSliceVar(&f.arrows, "arrow", nil, "draw an arrow through `SQUARES`, as in 11-15 or 9x18x25; may be repeated")
	flags.StringVar(&f.style.Caption, "caption", "", "write `TEXT` underneath, in place of the record's name and whose move it is")
	flags.StringVar(&f.position.Moves, "moves", "", "play these `MOVES` first, as in \"11-15 23-19\"")
	flags.BoolVar(&f.position.Final, "final", false, "take a PDN problem's last position instead of its setup")
	addEncodingFlag(cmd)
	_ = cmd.MarkFlagRequired("out") // it is declared above
	return cmd
}

func (f *diagramFlags) request(cmd *cobra.Command) (diagram.Request, error) {
	r := diagram.Request{Style: f.style, Describe: !cmd.Flags().Changed("caption"), Position: f.position.GameOf}
	switch strings.ToLower(f.bottom) {
	case "black", "red":
	case "white":
		r.Style.Bottom = board.White
	case "mover":
		r.MoverAtBottom = true
	default:
		return r, fmt.Errorf("--bottom must be black, white or mover, not %q", f.bottom)
	}
	for _, text := range f.arrows {
		arrow, err := diagram.ParseArrow(text)
		if err != nil {
			return r, err
		}
		r.Style.Arrows = append(r.Style.Arrows, arrow)
	}
	return r, f.files.Check()
}

func (f *diagramFlags) run(cmd *cobra.Command, args []string) error {
	request, err := f.request(cmd)
	if err != nil {
		return cli.Usagef("%v", err)
	}
	f.job.Inputs = analysis.Inputs(args)
	var diagrams []diagram.Numbered
	refused := runBatch(cmd, f.job, request.Task(f.files, &diagrams))
	if refused != nil && !errors.Is(refused, cli.ErrReported) {
		return refused
	}
	var files guard.Guard
	if files.Reads(args...); slices.Contains(args, "-") {
		files.ReadsStdin(cmd.InOrStdin())
	}
	if err := files.Prints(cmd.OutOrStdout()); err != nil {
		return err
	}
	if err := f.files.Write(cmd.Context(), diagrams, &files, cmd.OutOrStdout()); err != nil {
		return err
	}
	return refused
}
