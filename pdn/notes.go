package pdn

import (
	"github.com/kelso-checkers/kelso/board"
	pdnfile "github.com/kelso-checkers/kelso/internal/pdn"
)

// notes keeps comments, glyphs and variations in the order in which they were written.
type notes []note

type note struct {
	written   pdnfile.Note // unless it is a variation
	variation *Line
}

func (n notes) comments() (comments []string) {
	for _, note := range n {
		if note.variation == nil && note.written.Kind != pdnfile.GlyphNote {
			comments = append(comments, note.written.Text)
		}
	}
	return comments
}

func (n *notes) addComment(comment string) { *n = append(*n, note{written: pdnfile.Comment(comment)}) }

func fromNotes(from board.Position, before int, written []pdnfile.Note) (n notes) {
	for _, w := range written {
		if w.Kind == pdnfile.VariationNote {
			n = append(n, note{variation: fromLine(from, before, w.Line)})
		} else {
			n = append(n, note{written: w})
		}
	}
	return n
}

func (n notes) toNotes() (written []pdnfile.Note) {
	for _, note := range n {
		if note.variation != nil {
			note.written = pdnfile.Variation(note.variation.toLine())
		}
		written = append(written, note.written)
	}
	return written
}

func fromLine(start board.Position, before int, written *pdnfile.Line) *Line {
	line := &Line{start, before, fromNotes(start, before, written.Notes), make([]*Ply, len(written.Plies))}
	plies, from := make([]Ply, len(written.Plies)), start
	for i, w := range written.Plies {
		plies[i] = Ply{from, before + i, w.Move, w.Mark, fromNotes(from, before+i, w.Notes)}
		line.plies[i], from = &plies[i], from.Play(w.Move)
	}
	return line
}

func (l *Line) toLine() pdnfile.Line {
	written := pdnfile.Line{Notes: l.notes.toNotes(), Plies: make([]pdnfile.Ply, len(l.plies))}
	for i, ply := range l.plies {
		written.Plies[i] = pdnfile.Ply{Move: ply.move, Mark: ply.mark, Notes: ply.notes.toNotes()}
	}
	return written
}
