package pdn

import (
	"iter"

	"github.com/kelso-checkers/kelso/board"
)

// Branch is the main line or a variation, with its place in the game.
type Branch struct {
	Line *Line
	// Before holds the moves from the game's start up to the line's first. The
	// walk goes on using it: clone it to keep it or to play on.
	Before *board.Game
	// Number is 0 for the main line, and counts the variations as they are written.
	Number int
}

// Branches yields the main line and then every variation, as they are written.
// A line's variations are looked for after it has been yielded.
func (g *Game) Branches() iter.Seq[Branch] {
	return func(yield func(Branch) bool) {
		w := walk{yield: yield}
		w.visit(Branch{Line: &g.Main, Before: board.NewGame(g.Start)})
	}
}

type walk struct {
	yield      func(Branch) bool
	variations int
}

// visit leaves b.Before as it found it, unless the walk is to stop.
func (w *walk) visit(b Branch) bool {
	if !w.yield(b) {
		return false
	}
	start := b.Before.Plies()
	for _, ply := range b.Line.Plies {
		for _, note := range ply.Notes {
			if note.Kind != VariationNote {
				continue
			}
			w.variations++
			if !w.visit(Branch{note.Line, b.Before, w.variations}) {
				return false
			}
		}
		if b.Before.Play(ply.Move) != nil {
			break
		}
	}
	for b.Before.Plies() > start {
		b.Before.Undo()
	}
	return true
}
