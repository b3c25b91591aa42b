package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// View is a game as the page's tree.js reads it.
type View struct {
	Heading
	Task  string `json:"task,omitempty"` // what a problem asks
	Start Node   `json:"start"`
	Moves []Node `json:"moves"`
}

// Node is a position, the move that led to it, and what is written about them.
type Node struct {
	ID     string     `json:"id"` // the name of its Place
	Move   string     `json:"move,omitempty"`
	FEN    string     `json:"fen"`
	Mark   string     `json:"mark,omitempty"`
	Glyphs []string   `json:"glyphs,omitempty"`
	Review *Judgement `json:"review,omitempty"`
	Notes  []Note     `json:"notes,omitempty"`
	Ending string     `json:"ending,omitempty"` // how the rules end the game here
	// Routes holds every way to enter a legal move.
	Routes      [][]board.Square `json:"routes,omitempty"`
	MustCapture bool             `json:"must_capture,omitempty"`
}

// Note is a comment, a remark outside the game's text, or a side line.
type Note struct {
	Comment string `json:"comment,omitempty"`
	Remark  string `json:"remark,omitempty"`
	Line    *Line  `json:"line,omitempty"`
}

// Line is the moves of a side line, and the notes that introduce them.
type Line struct {
	Notes []Note `json:"notes,omitempty"`
	Moves []Node `json:"moves"`
}

// Show returns a game for a page that only steps through it.
func Show(game *pdn.Game) View { return viewer{}.view(game) }

// Offer returns a game with the legal moves of each position, for a page that takes new ones.
func Offer(game *pdn.Game) View { return viewer{offers: true}.view(game) }

// viewer walks a tree, and keeps played at the place that it has reached.
type viewer struct {
	played *board.Game
	offers bool
}

func (v viewer) view(game *pdn.Game) View {
	v.played = board.NewGame(game.Start)
	start := v.position(Start(game))
	if title := strings.TrimSpace(strings.Join(game.Preamble, "\n")); title != "" {
		start.Notes = []Note{{Remark: title}}
	}
	start.Notes = append(start.Notes, v.notes(game.Main.Notes, nil)...)
	view := View{Heading: HeadingOf(game), Start: start, Moves: v.line(Start(game).next())}
	if task, ok := ProblemOf(game); ok {
		view.Task = task.String()
	}
	return view
}

// line returns the moves from first to the end of its line.
func (v viewer) line(first Place) []Node {
	nodes := make([]Node, len(first.line.Plies))
	for i, place := 0, first; i < len(nodes); i, place = i+1, place.next() {
		nodes[i] = v.play(place)
	}
	for range nodes {
		v.played.Undo()
	}
	return nodes
}

func (v viewer) play(place Place) Node {
	ply := place.move()
	notes := v.notes(ply.Notes, place.variations())
	_ = v.played.Play(ply.Move) // the reader has checked it
	node := v.position(place)
	node.Move, node.Mark, node.Notes = ply.Move.String(), ply.Mark, notes
	for _, note := range ply.Notes {
		node.Review = cmp.Or(judgementOf(note), node.Review)
		if mark := review.GlyphMark(note); mark != "" && node.Mark == "" {
			node.Mark = mark
		} else if note.Kind == pdn.GlyphNote {
			node.Glyphs = append(node.Glyphs, cmp.Or(mark, glyphWords(note.Text)))
		}
	}
	return node
}

func (v viewer) notes(notes []pdn.Note, variations []Place) (shown []Note) {
	for _, note := range notes {
		text := strings.TrimSpace(note.Text)
		switch {
		case isVariation(note):
			shown = append(shown, Note{Line: &Line{Notes: v.notes(note.Line.Notes, nil), Moves: v.line(variations[0])}})
			variations = variations[1:]
		case text == "":
		case isUsersComment(note):
			shown = append(shown, Note{Comment: text})
		case note.Kind == pdn.RemarkNote:
			shown = append(shown, Note{Remark: text})
		}
	}
	return shown
}

func (v viewer) position(place Place) Node {
	position := v.played.Position()
	node := Node{ID: place.String(), FEN: position.String(), Ending: Ending(v.played)}
	if v.offers {
		node.MustCapture = position.HasCapture()
		for _, m := range position.Moves() {
			node.Routes = slices.Concat(node.Routes, m.Routes())
		}
	}
	return node
}

// Ending says how the rules have ended a game, or returns "" while it goes on.
func Ending(played *board.Game) string {
	switch loser := played.Position().Turn(); played.Status() {
	case board.NoMoves:
		return loser.Other().String() + " wins: " + loser.String() + " has no move"
	case board.Repetition:
		return "Drawn by repetition"
	case board.FortyMoves:
		return "Drawn by the 40-move rule"
	}
	return ""
}

// glyphWords spells out the common glyphs. Those that favour a side keep their
// numbers, since programs disagree on whether "White" is the side that moves first.
func glyphWords(number string) string {
	switch number {
	case "7", "8":
		return "forced"
	case "10", "11", "12":
		return "even"
	case "13":
		return "unclear"
	}
	return "$" + number
}
