// Package pdn reads and writes games of American checkers in Portable Draughts
// Notation.
//
// A [Reader] takes files as people write them, one game at a time, and checks
// every move against the rules. [Write] gives strict PDN 3.0. A [Game] holds
// tags and a [Line] of moves, each a [Ply] with its comments and variations.
package pdn

import (
	"iter"

	"github.com/kelso-checkers/kelso/board"
	pdnfile "github.com/kelso-checkers/kelso/internal/pdn"
)

// Game is a game or a problem. Its moves are always legal. It may be read
// concurrently while nothing changes it.
type Game struct {
	record pdnfile.Game
	main   Line
}

func gameOf(record pdnfile.Game) *Game {
	g := &Game{record: record}
	g.main.attach(&g.record.Main, record.Start, 0)
	return g
}

// NewGame returns a game that begins at start, with no tags and no moves.
func NewGame(start board.Position) *Game { return gameOf(pdnfile.Game{Start: start}) }

// Main returns the moves that were played.
func (g *Game) Main() *Line { return &g.main }

// Replay returns the main line with its history, as an engine takes it.
func (g *Game) Replay() *board.Game { return g.record.Replay() }

// Tag returns the value of the first tag of that name, in any letter case, or "".
func (g *Game) Tag(name string) string { return g.record.Tag(name) }

// SetTag replaces the first tag of that name, or adds one. The tags FEN and
// GameType are written from the game itself, whatever they are set to.
func (g *Game) SetTag(name, value string) { g.record.SetTag(name, value) }

// Tags yields the name and value of each tag, in order, repeats included.
func (g *Game) Tags() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, tag := range g.record.Tags {
			if !yield(tag.Name, tag.Value) {
				return
			}
		}
	}
}

// Result returns what the Result tag says for one side, or [board.Unknown].
// "1-0" is a win for Black, whoever moved first.
func (g *Game) Result(side board.Color) board.Value {
	switch g.record.Result() {
	case pdnfile.NoResult:
		return board.Unknown
	case pdnfile.Drawn:
		return board.Draw
	case pdnfile.WinFor(side):
		return board.Win
	}
	return board.Loss
}

// Warnings tells of doubtful text that did not stop the game from being read.
// Each is an [*Error].
func (g *Game) Warnings() (warnings []error) {
	for _, warning := range g.record.Warnings {
		warnings = append(warnings, &Error{warning})
	}
	return warnings
}

// String returns the game as [Write] writes it.
func (g *Game) String() string { return g.record.String() }
