package tree

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

var marks = [...]string{"!", "?", "!!", "??", "!?", "?!"}

// Play returns the place after a legal move. A new move goes on the end of the
// line, or else begins a side line.
func (p Place) Play(m board.Move) Place {
	if p.isLast() {
		p.line.Plies = append(p.line.Plies, pdn.Ply{Move: m})
		return p.next()
	}
	if next := p.next(); next.move().Move == m {
		return next
	}
	return p.next().Instead(m)
}

// Instead returns the first place of the side line in which a legal move is
// played instead of this one. It begins the line if there is none.
func (p Place) Instead(m board.Move) Place {
	for _, other := range p.alternatives() {
		if other.move().Move == m {
			return other
		}
	}
	p.move().Notes = append(p.move().Notes, pdn.Variation(pdn.LineOf([]board.Move{m})))
	variations := p.variations()
	return variations[len(variations)-1]
}

// EndsGame reports whether this is the main line's last move.
func (p Place) EndsGame() bool { return p.host == nil && p.isLast() && !p.isStart() }

// Promote exchanges a side line with the line that it leaves, and returns where this move then is.
func (p Place) Promote() (Place, error) {
	if p.host == nil {
		return p, errors.New("that move is in the main line already")
	}
	host := *p.host
	rising, falling := p.line.Plies, slices.Clone(host.line.Plies[host.ply-1:])
	// The variations stay at the fork, along with the words between them.
	fork := slices.IndexFunc(falling[0].Notes, isVariation)
	rising[0].Notes = slices.Concat(rising[0].Notes, falling[0].Notes[fork:])
	falling[0].Notes = falling[0].Notes[:fork]
	if host.ply == 1 && host.host != nil {
		host.line.Notes, p.line.Notes = p.line.Notes, host.line.Notes
	} else {
		// Only a line's first move can have words before it.
		rising[0].Notes, p.line.Notes = slices.Concat(p.line.Notes, rising[0].Notes), nil
	}
	host.line.Plies, p.line.Plies = slices.Concat(host.line.Plies[:host.ply-1], rising), falling
	host.ply += p.ply - 1
	return host, nil
}

// Prefer makes a line the main one. The moves that were there become a side line of its first.
func Prefer(game *pdn.Game, line pdn.Line) {
	if len(game.Main.Plies) > 0 {
		line.Plies[0].Notes = append(line.Plies[0].Notes, pdn.Variation(pdn.Line{Plies: game.Main.Plies}))
	}
	game.Main = pdn.Line{Notes: slices.Concat(game.Main.Notes, line.Notes), Plies: line.Plies}
}

// Delete removes this move and all that follows from it, and returns the place
// before it. The moves that were played instead of it stay.
func (p Place) Delete() (Place, error) {
	if p.isStart() {
		return p, errors.New("the start is not a move, and cannot be deleted")
	}
	before := p.previous()
	if others := p.variations(); len(others) > 0 {
		if _, err := others[0].Promote(); err != nil {
			return p, err
		}
		p = others[0] // its line now holds the moves to delete
	}
	if p.ply == 1 && p.host != nil {
		notes, i := p.host.notes(), p.noteIndex()
		*notes = slices.Delete(*notes, i, i+1)
	} else {
		p.line.Plies = p.line.Plies[:p.ply-1]
	}
	return before, nil
}

// SetMark gives the move a mark such as "!" or "??", or none.
func (p Place) SetMark(mark string) error {
	switch {
	case p.isStart():
		return errors.New("the start is not a move, and takes no mark")
	case mark != "" && !slices.Contains(marks[:], mark):
		return fmt.Errorf("a mark is one of %s, not %q", strings.Join(marks[:], " "), excerpt.Of(mark))
	}
	p.move().Mark = mark
	p.move().Notes = slices.DeleteFunc(p.move().Notes, func(note pdn.Note) bool { return review.GlyphMark(note) != "" })
	return nil
}

// SetComment replaces the comments on the move, or on the start. A review's stay.
func (p Place) SetComment(text string) { setComment(p.notes(), text) }

// SetIntroduction replaces the comments before a side line's first move.
func (p Place) SetIntroduction(text string) error {
	if p.host == nil || p.ply != 1 {
		return errors.New("only the first move of a side line has an introduction")
	}
	setComment(&p.line.Notes, text)
	return nil
}

func setComment(notes *[]pdn.Note, text string) {
	at := slices.IndexFunc(*notes, func(note pdn.Note) bool { return note.Kind != pdn.GlyphNote })
	if at < 0 {
		at = len(*notes)
	}
	*notes = slices.DeleteFunc(*notes, isUsersComment)
	if text = strings.TrimSpace(text); text != "" {
		*notes = slices.Insert(*notes, at, pdn.Comment(text))
	}
}

func isUsersComment(note pdn.Note) bool {
	return note.Kind == pdn.CommentNote && judgementOf(note) == nil
}
