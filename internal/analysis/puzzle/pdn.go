package puzzle

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// pdn gives nothing away before the key: a diagram's caption is the Event and the
// Task, and the study board shows the tags while it hides the moves.
func (p puzzle) pdn(item batch.Item) ([]byte, error) {
	solver := p.start.Turn()
	record := &pdn.Game{Start: p.start, Main: pdn.LineOf(p.solution)}
	record.SetTag("Event", p.title(item))
	record.SetTag("Task", problem.Statement{Mover: solver, Solver: solver, Goal: p.goal}.String())
	record.SetTag("Difficulty", strconv.Itoa(p.difficulty))
	record.SetTag("Source", p.source(item.Game))
	switch {
	case !p.isProven():
		record.SetResult(pdn.NoResult)
	case p.goal == board.Win:
		record.SetResult(pdn.WinFor(solver))
	default:
		record.SetResult(pdn.Drawn)
	}
	key := &record.Main.Plies[0]
	key.Mark, key.Notes = review.Good, []pdn.Note{pdn.Comment(p.certainty() + p.history())}
	if len(p.refutation.Moves) > 0 {
		key.Notes = slices.Insert(key.Notes, 0, p.tryLine()) // CheckerBoard shows only what follows the last variation
	}
	return record.Bytes(), nil
}

// title names no event, which in a book of traps may well name the stroke.
func (p puzzle) title(item batch.Item) string {
	title := fmt.Sprintf("Game %d, move %d", item.Index, p.moveNumber(item.Game))
	if !p.isProven() {
		title += " (estimated)"
	}
	return fmt.Sprint(title, ", difficulty ", p.difficulty)
}

func (p puzzle) moveNumber(game *pdn.Game) int { return (int(game.Start.Turn())+p.ply)/2 + 1 }

// source names the game for a reader, and no folder of its owner's.
func (p puzzle) source(game *pdn.Game) string {
	known := func(text string) string { return strings.Trim(text, "?. ") }
	var parts []string
	if black, white := known(game.Player(board.Black)), known(game.Player(board.White)); black != "" || white != "" {
		parts = append(parts, cmp.Or(black, "?")+" - "+cmp.Or(white, "?"))
	}
	parts = append(parts, known(analysis.LabelOf(game)), known(game.Tag("Date")))
	if place := game.Place; place.File != "" && place.File != textfile.Stdin {
		place.File = filepath.Base(place.File)
		parts = append(parts, place.String())
	}
	parts = append(parts, fmt.Sprint("move ", p.moveNumber(game)))
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func (p puzzle) certainty() string {
	switch isKeyProven := !slices.Contains(p.estimated, p.key); {
	case p.isProven():
		return fmt.Sprintf("Proven: this %vs, and no other move does.", p.goal)
	case isKeyProven:
		return fmt.Sprintf("Proven: this %vs. Estimated: no other move does.", p.goal)
	}
	return fmt.Sprintf("Estimated, not proven: this %vs, and no other move does.", p.goal)
}

func (p puzzle) history() string {
	switch {
	case p.played.IsZero():
		return ""
	case p.played == p.key:
		return " It was found in the game."
	}
	return fmt.Sprintf(" The game went %v.", p.played)
}

func (p puzzle) tryLine() pdn.Note {
	line := pdn.LineOf(append([]board.Move{p.try()}, p.refutation.Moves...))
	if line.Plies[0].Mark = review.Mistake; p.refutation.Reason != "" {
		line.Plies[0].Notes = []pdn.Note{pdn.Comment(p.refutation.Reason)}
	}
	return pdn.Variation(line)
}

// Is reports whether a record is a puzzle as this package writes one, going by its tags.
func Is(record *pdn.Game) bool {
	return len(record.Main.Plies) > 0 && record.Tag("Task") != "" && record.Tag("Difficulty") != "" && record.Tag("Source") != ""
}

func readPDN(output []byte) (puzzles []written) {
	for record := range pdn.NewReader(bytes.NewReader(output), "").All() {
		if record != nil { // what we wrote is never refused
			puzzles = append(puzzles, written{record.Bytes(), record.Replay()})
		}
	}
	return puzzles
}
