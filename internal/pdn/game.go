// Package pdn reads games and positions as people write them, in Portable
// Draughts Notation or as one FEN a line, and writes strict PDN 3.0.
//
// The [Reader] classifies each line between records: a title, a FEN, a table's
// row, or the start of a game. A game then passes three stages. The scanner cuts
// it into tokens, variant.go refuses other kinds of draughts, and the replayer
// matches the tokens against the rules to make a [Game].
package pdn

import (
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// Game is one record: a game, a problem, or a line of a FEN file.
type Game struct {
	// Preamble holds the lines above the tags: a title, or % lines. They are
	// written as the game's first comment.
	Preamble []string
	// Tags are in their order in the file, repeats included.
	Tags []Tag
	// Start is the position before the first move. It outranks the FEN tag.
	Start board.Position
	// Main is the moves that were played.
	Main Line

	// Place says where a [Reader] found the record.
	Place Place
	// Label is the text beside the position on a line of a FEN file.
	Label string
	// Terminated is true when the record ended with a result or *, and so
	// cannot have been cut short.
	Terminated bool
	// Warnings tell of doubtful text that did not stop the reading.
	Warnings []*Error
}

// Tag is one [Name "Value"] pair.
type Tag struct{ Name, Value string }

// Line is a sequence of moves: a game's main line, or a variation.
type Line struct {
	Notes []Note // before the first move; never variations
	Plies []Ply
}

// Ply is one side's move, with what was written after it.
type Ply struct {
	Move  board.Move
	Mark  string // "!", "?", "??", "(?)" and the like, or ""
	Notes []Note
}

// NoteKind tells apart the things that may follow a move.
type NoteKind uint8

// The kinds of note.
const (
	CommentNote   NoteKind = iota // {Text}
	RemarkNote                    // read after %, # or ;, and written as a comment
	GlyphNote                     // $Text, a numeric annotation glyph
	VariationNote                 // (Line), played instead of the move it follows
)

// Note is a comment, a glyph or a variation.
type Note struct {
	Kind NoteKind
	Text string
	Line *Line
}

// Comment returns a note that is written in braces.
func Comment(text string) Note { return Note{Kind: CommentNote, Text: text} }

// Variation returns a note with moves to play instead of the one it follows.
func Variation(line Line) Note { return Note{Kind: VariationNote, Line: &line} }

// LineOf returns a line of bare moves.
func LineOf(moves []board.Move) Line {
	plies := make([]Ply, len(moves))
	for i, m := range moves {
		plies[i].Move = m
	}
	return Line{Plies: plies}
}

// Comments returns the text of the comments and remarks among notes.
func Comments(notes []Note) []string {
	var texts []string
	for _, note := range notes {
		if note.Kind == CommentNote || note.Kind == RemarkNote {
			texts = append(texts, note.Text)
		}
	}
	return texts
}

// NewGame returns a record of the moves of played, with no tags.
func NewGame(played *board.Game) *Game {
	return &Game{Start: played.PositionAt(0), Main: LineOf(played.Moves())}
}

// Replay returns the main line as a game with its history. It stops before an
// illegal move, which a record from a [Reader] never has.
func (g *Game) Replay() *board.Game {
	played := board.NewGame(g.Start)
	for _, ply := range g.Main.Plies {
		if played.Play(ply.Move) != nil {
			break
		}
	}
	return played
}

// Final returns the position after the main line.
func (g *Game) Final() board.Position {
	position := g.Start
	for _, ply := range g.Main.Plies {
		position = position.Play(ply.Move)
	}
	return position
}

// Heading returns the lines of the Preamble that are the game's own, and not
// what was kept of a refused record above it.
func (g *Game) Heading() []string {
	_, own := cutFenced(g.Preamble)
	return own
}

// Tag returns the value of the first tag of that name, in any letter case, or "".
func (g *Game) Tag(name string) string { return tagValue(g.Tags, name) }

// SetTag replaces the first tag of that name, or adds one.
func (g *Game) SetTag(name, value string) {
	if i := tagIndex(g.Tags, name); i >= 0 {
		g.Tags[i].Value = value
		return
	}
	g.Tags = append(g.Tags, Tag{name, value})
}

// Player returns the name of whoever played a side, or "".
func (g *Game) Player(side board.Color) string {
	names := []string{"Black", "Red", "P1"}
	if side == board.White {
		names = []string{"White", "P2"}
	}
	for _, name := range names {
		if value := g.Tag(name); value != "" {
			return value
		}
	}
	return ""
}

func tagIndex(tags []Tag, name string) int {
	return slices.IndexFunc(tags, func(tag Tag) bool { return strings.EqualFold(tag.Name, name) })
}

func tagValue(tags []Tag, name string) string {
	if i := tagIndex(tags, name); i >= 0 {
		return tags[i].Value
	}
	return ""
}
