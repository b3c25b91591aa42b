package pdn

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kelso-checkers/kelso/board"
)

// lineWidth is where move text wraps. Comments keep their own line breaks.
const lineWidth = 79

// Write writes a game as PDN 3.0 followed by a blank line, in one call of w.Write.
func Write(w io.Writer, game *Game) error {
	_, err := io.WriteString(w, game.String())
	return err
}

// String returns the game as PDN 3.0: every capture with all its squares, the
// result in its tag, and * as the terminator. GameType is added if it is
// missing, and so is FEN when the game does not begin at the start.
func (g *Game) String() string {
	var w writer
	w.WriteString(Remarks(g.Preamble...))
	for _, tag := range g.strictTags() {
		w.WriteString("[" + strictName(tag.Name) + ` "` + tagEscaper.Replace(tag.Value) + "\"]\n")
	}
	w.WriteByte('\n')
	w.line(g.Main, int(g.Start.Turn()))
	w.word("*")
	w.WriteString("\n\n")
	return w.String()
}

// Text returns a line's moves and notes. Ply is that of its first move, counted
// from 0 for Black's first.
func (l Line) Text(ply int) string {
	var w writer
	w.line(l, ply)
	return w.String()
}

// Remarks returns text as % lines, which every reader of PDN passes over.
func Remarks(texts ...string) string {
	var out strings.Builder
	for _, text := range texts {
		for line := range strings.SplitSeq(lineEnds.Replace(text), "\n") {
			out.WriteString("%" + line + "\n")
		}
	}
	return out.String()
}

var (
	tagEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "\r", " ")
	lineEnds   = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// PDN has no way to put a brace inside a comment.
	braces = strings.NewReplacer("{", "(", "}", ")", "\r\n", "\n", "\r", "\n")
)

// strictTags returns the tags, with those that have a fixed form put into it.
func (g *Game) strictTags() []Tag {
	strict := Game{Tags: slices.Clone(g.Tags)}
	set := func(name, value string) {
		strict.SetTag(name, value)
		strict.Tags[tagIndex(strict.Tags, name)].Name = name
	}
	if g.Label != "" && g.Tag("Event") == "" {
		set("Event", g.Label)
	}
	if result := g.Result(); result != NoResult {
		set("Result", result.String())
	}
	if g.Tag("GameType") != englishGameType+",B,8,8,N1,0" {
		set("GameType", englishGameType)
	}
	if g.Start != board.Start() || g.Tag("FEN") != "" {
		set("FEN", g.Start.String())
	}
	return strict.Tags
}

// strictName returns a capital letter followed by letters, digits and underscores.
func strictName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return '_'
		}
		return r
	}, name)
	if name == "" || !unicode.IsLetter(rune(name[0])) {
		return "X" + name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// writer lays out move text.
type writer struct {
	strings.Builder
	column  int
	opening string // brackets that wait for the word that they go before
}

// line writes moves from the given ply, which is even when Black is to move.
func (w *writer) line(line Line, ply int) {
	w.notes(line.Notes, ply)
	numbered := true
	for i, p := range line.Plies {
		number := ""
		if (ply+i)%2 == 0 {
			number = strconv.Itoa((ply+i)/2+1) + ". "
		} else if numbered {
			number = strconv.Itoa((ply+i)/2+1) + "... "
		}
		w.word(number + p.Move.String() + p.Mark)
		w.notes(p.Notes, ply+i)
		numbered = slices.ContainsFunc(p.Notes, func(n Note) bool { return n.Kind != GlyphNote })
	}
}

func (w *writer) notes(notes []Note, ply int) {
	for _, note := range notes {
		switch note.Kind {
		case CommentNote:
			w.word("{" + braces.Replace(note.Text) + "}")
		case GlyphNote:
			w.word("$" + note.Text)
		case RemarkNote:
			w.remark(note.Text)
		case VariationNote:
			if len(note.Line.Plies) > 0 {
				w.opening += "("
				w.line(*note.Line, ply)
				w.WriteByte(')')
				w.column++
			}
		}
	}
}

func (w *writer) remark(text string) {
	if w.opening != "" {
		w.word("")
	}
	if w.column > 0 {
		w.WriteByte('\n')
	}
	w.WriteString(Remarks(text))
	w.column = 0
}

// word writes text that must stay together, on a new line if it does not fit.
func (w *writer) word(text string) {
	text, w.opening = w.opening+text, ""
	firstLine, _, broken := strings.Cut(text, "\n")
	switch {
	case w.column == 0:
	case w.column+1+len(firstLine) > lineWidth:
		w.WriteByte('\n')
		w.column = 0
	default:
		w.WriteByte(' ')
		w.column++
	}
	w.WriteString(text)
	if w.column += len(text); broken {
		w.column = len(text) - 1 - strings.LastIndexByte(text, '\n')
	}
}

// TagValue returns a tag's value as it reads back after it has been written.
func TagValue(value string) string { return strings.NewReplacer("–", "-", "—", "-").Replace(value) }
