// Package tree treats a game with its variations as a tree of moves: it names
// each place in it, edits it, and describes it for a page to draw.
//
// The tree is the [pdn.Game] itself. Nothing is converted, so whatever an edit
// does not touch is saved as it was loaded.
package tree

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Place is a position in a game: the one after a move of some line, or the start.
//
// Its name is "0" for the start, "12" for the main line's twelfth move, and
// "12.1.3" for the third move of that move's first variation. Adding moves or
// comments changes no name.
type Place struct {
	game *pdn.Game
	line *pdn.Line
	ply  int // in line, from 1; 0 is the start

	// A side line is the given variation, from 1, of the move at host.
	host      *Place
	variation int
}

// Start returns the place before a game's first move.
func Start(game *pdn.Game) Place { return Place{game: game, line: &game.Main} }

// Find returns the place of that name.
func Find(game *pdn.Game, name string) (Place, error) {
	missing := fmt.Errorf("the study has no move %q", excerpt.Of(name))
	place := Start(game)
	if name == place.String() {
		return place, nil
	}
	parts := strings.Split(name, ".")
	if len(parts)%2 == 0 {
		return Place{}, missing
	}
	for i, part := range parts {
		number, err := strconv.Atoi(part)
		switch isPly := i%2 == 0; {
		case err != nil || number < 1:
			return Place{}, missing
		case isPly && number <= len(place.line.Plies):
			place.ply = number
		case !isPly && number <= len(place.variations()):
			place = place.variations()[number-1]
		default:
			return Place{}, missing
		}
	}
	return place, nil
}

// String returns the place's name.
func (p Place) String() string {
	if p.host == nil {
		return strconv.Itoa(p.ply)
	}
	return fmt.Sprintf("%v.%d.%d", p.host, p.variation, p.ply)
}

// Played returns the game as it is played from the start to here.
func (p Place) Played() *board.Game {
	played := board.NewGame(p.game.Start)
	if p.host != nil {
		played = p.host.Played()
		played.Undo()
	}
	for _, ply := range p.line.Plies[:p.ply] {
		_ = played.Play(ply.Move) // the reader has checked it
	}
	return played
}

func (p Place) isStart() bool  { return p.ply == 0 }
func (p Place) isLast() bool   { return p.ply == len(p.line.Plies) }
func (p Place) move() *pdn.Ply { return &p.line.Plies[p.ply-1] }

func (p Place) next() Place {
	p.ply++
	return p
}

func (p Place) previous() Place {
	if p.ply == 1 && p.host != nil {
		return p.host.previous()
	}
	p.ply--
	return p
}

// notes returns what is written after the move, or before the game's first.
func (p Place) notes() *[]pdn.Note {
	if p.isStart() {
		return &p.line.Notes
	}
	return &p.move().Notes
}

// variations returns the first move of each variation of this move.
func (p Place) variations() (firsts []Place) {
	for _, note := range *p.notes() {
		if isVariation(note) {
			firsts = append(firsts, Place{game: p.game, line: note.Line, ply: 1, host: &p, variation: len(firsts) + 1})
		}
	}
	return firsts
}

// alternatives returns the moves that are played instead of this one. Some
// programs write the second of them as a variation of the first.
func (p Place) alternatives() (all []Place) {
	for _, first := range p.variations() {
		all = slices.Concat(all, []Place{first}, first.alternatives())
	}
	return all
}

// noteIndex returns where a side line stands among its host's notes.
func (p Place) noteIndex() int {
	return slices.IndexFunc(p.host.move().Notes, func(note pdn.Note) bool { return note.Line == p.line })
}

func isVariation(note pdn.Note) bool { return note.Kind == pdn.VariationNote }
