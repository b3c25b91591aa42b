package board

import (
	"fmt"
	"slices"
)

const (
	// QuietLimit is the number of plies of king steps that draws a game: 40 moves each.
	QuietLimit = 80
	// MaxPlies is the length of the longest game that a [Game] holds.
	MaxPlies = 20000
)

// Status says whether the rules have ended a game, and by which of them.
// Resignation, agreement and the clock are the business of whoever runs the game.
type Status uint8

// The states of a game.
const (
	InPlay     Status = iota // the game goes on
	NoMoves                  // the side to move has no legal move, and has lost
	Repetition               // drawn: the position stands for the third time
	FortyMoves               // drawn: 40 moves each of kings only, with no capture
)

// IsDraw reports whether s is a draw by rule.
func (s Status) IsDraw() bool { return s == Repetition || s == FortyMoves }

// String describes the status in a few words.
func (s Status) String() string {
	switch s {
	case NoMoves:
		return "no legal move"
	case Repetition:
		return "threefold repetition"
	case FortyMoves:
		return "40-move rule"
	default:
		return "in play"
	}
}

// Game is a starting position and the moves played from it. Make one with
// [NewGame]. It may be read concurrently while nothing changes it.
type Game struct {
	positions []Position // one more than moves
	moves     []Move
}

// NewGame returns a game that begins at start.
func NewGame(start Position) *Game { return &Game{positions: []Position{start}} }

// Clone returns an independent copy.
func (g *Game) Clone() *Game { return &Game{slices.Clone(g.positions), slices.Clone(g.moves)} }

// Plies returns the number of moves played, counting each side's separately.
func (g *Game) Plies() int { return len(g.moves) }

// Position returns the current position.
func (g *Game) Position() Position { return g.positions[len(g.moves)] }

// PositionAt returns the position after the first ply moves, from 0 for the
// start up to [Game.Plies].
func (g *Game) PositionAt(ply int) Position { return g.positions[ply] }

// Moves returns a copy of the moves played.
func (g *Game) Moves() []Move { return slices.Clone(g.moves) }

// Play makes a move, or returns an error and changes nothing. A draw by rule
// blocks no move, because real records play on past them.
func (g *Game) Play(m Move) error {
	p := g.Position()
	var room [16]Move
	if !slices.Contains(p.AppendMoves(room[:0]), m) {
		return fmt.Errorf("illegal move %v in %v: %s", m, p, p.describeChoices())
	}
	if len(g.moves) >= MaxPlies {
		return fmt.Errorf("the game is longer than the limit of %d plies", MaxPlies)
	}
	g.positions = append(g.positions, p.Play(m))
	g.moves = append(g.moves, m)
	return nil
}

// PlayText reads a move with [Position.ParseMove] and plays it.
func (g *Game) PlayText(text string) error {
	m, err := g.Position().ParseMove(text)
	if err != nil {
		return err
	}
	return g.Play(m)
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	if len(g.moves) == 0 {
		return false
	}
	g.positions = g.positions[:len(g.moves)]
	g.moves = g.moves[:len(g.moves)-1]
	return true
}

// QuietPlies returns the plies played since the last capture or move of a man.
func (g *Game) QuietPlies() int {
	ply := len(g.moves)
	for ply > 0 && g.positions[ply-1].Reversible(g.moves[ply-1]) {
		ply--
	}
	return len(g.moves) - ply
}

// Status applies the rules to the current position. A loss outranks a draw on
// the same ply.
func (g *Game) Status() Status {
	current := g.Position()
	if !current.HasMove() {
		return NoMoves
	}
	quiet := g.QuietPlies()
	occurrences := 0
	for back := 0; back <= quiet; back += 2 {
		if g.positions[len(g.moves)-back] == current {
			occurrences++
		}
	}
	switch {
	case occurrences >= 3:
		return Repetition
	case quiet >= QuietLimit:
		return FortyMoves
	}
	return InPlay
}
