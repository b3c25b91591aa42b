package analysis

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Inputs tells the FENs among a command's arguments from the files. With no
// arguments, the input is the start position.
func Inputs(args []string) []batch.Input {
	if len(args) == 0 {
		args = []string{board.Start().String()}
	}
	inputs := make([]batch.Input, len(args))
	for i, arg := range args {
		_, err := os.Stat(arg)
		switch {
		case err != nil && arg == "startpos":
			inputs[i].FEN = board.Start().String()
		case err != nil && strings.Contains(arg, ":") && !strings.ContainsAny(arg, `/\`):
			inputs[i].FEN = arg
		default:
			inputs[i].File = arg
		}
	}
	return inputs
}

// IsOnePosition reports whether the inputs are one FEN, or a file of one record.
// A pipe can be read only once, so it counts as more.
func IsOnePosition(ctx context.Context, inputs []batch.Input) bool {
	if len(inputs) != 1 || inputs[0].FEN != "" {
		return len(inputs) == 1
	}
	if info, err := os.Stat(inputs[0].File); err != nil || !info.Mode().IsRegular() || inputs[0].File == "-" {
		return false
	}
	records := 0
	for range (pdn.Files{}).Read(ctx, inputs[0].File, nil) {
		if records++; records > 1 {
			break
		}
	}
	return records == 1
}

var moveShape = regexp.MustCompile(`^\d\d?([-x]\d\d?)+,?$`)

// SplitMoves takes out the arguments that are moves, so that a list of them needs no quotes.
func SplitMoves(args []string) (moves, rest []string) {
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil && moveShape.MatchString(arg) {
			moves = append(moves, arg)
		} else {
			rest = append(rest, arg)
		}
	}
	return moves, rest
}

// MultiPV returns the option for a number of lines, or for "all".
func MultiPV(text string) (Option, error) {
	option, err := engine.FindOption("MultiPV")
	if err != nil {
		return Option{}, err
	}
	if strings.EqualFold(text, "all") {
		text = strconv.Itoa(option.Max)
	}
	if n, err := strconv.Atoi(text); err != nil || n < option.Min || n > option.Max {
		return Option{}, fmt.Errorf("must be all or a number from %d to %d, not %q", option.Min, option.Max, text)
	}
	return Option{option.Name, text}, nil
}
