package pdn

import (
	"bytes"
	"io"
	"math/bits"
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
	_, err := w.Write(game.Bytes())
	return err
}

// String returns the game as PDN 3.0: every capture with all its squares, the
// result in its tag, and * as the terminator. GameType is added if it is
// missing, and so is FEN when the game does not begin at the start.
func (g *Game) String() string { return string(g.Bytes()) }

// Bytes is [Game.String] as bytes.
func (g *Game) Bytes() []byte { return g.write(writer{}) }

// Outline is [Game.Bytes] with each variation on lines of its own, indented by its depth.
func (g *Game) Outline() []byte { return g.write(writer{indented: true}) }

func (g *Game) write(w writer) []byte {
	w.text = make([]byte, 0, 256+9*len(g.Main.Plies))
	fenced, title := cutFenced(g.Preamble)
	if len(fenced) > 0 {
		w.text = append(append(w.text, Remarks(fenced...)...), '\n')
	}
	for _, tag := range g.strictTags() {
		w.text = append(w.text, tagLines(tag)...)
	}
	w.text = append(w.text, '\n')
	moves := len(w.text)
	w.comment(strings.TrimSpace(strings.ReplaceAll(strings.Join(title, "\n"), "\n ", "\n")))
	w.line(g.Main, int(g.Start.Turn()))
	w.word("*")
	if text := w.text[moves:]; bytes.IndexByte(text, '[') >= 0 && tagInComments.Match(text) {
		w.text = append(w.text[:moves], bytes.ReplaceAll(text, []byte(`"`), []byte("'"))...)
	}
	return append(w.text, "\n\n"...)
}

// Text returns a line's moves and notes, to be shown. Ply is that of its first
// move, counted from 0 for Black's first.
func (l Line) Text(ply int) string {
	w := writer{shown: true}
	w.line(l, ply)
	return string(w.text)
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// PDN has no way to put a brace inside a comment.
	braces = strings.NewReplacer("{", "(", "}", ")", "\r\n", "\n", "\r", "\n")
)

// strictTags returns the tags, with those that have a fixed form put into it.
func (g *Game) strictTags() []Tag {
	strict := Game{Tags: append(make([]Tag, 0, len(g.Tags)+3), g.Tags...)}
	set := func(name, value string) {
		strict.SetTag(name, value)
		strict.Tags[tagIndex(strict.Tags, name)].Name = name
	}
	if g.Label != "" && g.Tag("Event") == "" {
		set("Event", g.Label)
	}
	if result := g.Result(); result != NoResult {
		if set("Result", result.String()); g.Tag("ResultType") == "International" {
			set("ResultType", "Default")
		}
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
	switch {
	case name == "" || !unicode.IsLetter(rune(name[0])):
		return "X" + name
	case unicode.IsLower(rune(name[0])):
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

// writer lays out move text.
type writer struct {
	text    []byte
	column  int
	depth   int // of the variation being written
	opening int // brackets that wait for the word that they go before
	// shown text is for people, and makes no allowance for other programs' readers.
	shown bool
	// flat text is to stand inside a comment: it has no braces, and is not wrapped.
	flat bool
	// indented text begins a new line around each variation, and breaking says that one is due.
	indented, breaking bool
}

func (w *writer) inFile() bool { return !w.shown && !w.flat }

// line writes moves from the given ply, which is even when Black is to move.
func (w *writer) line(line Line, ply int) {
	w.notes(line.Notes, ply)
	numbered := true
	for i := range line.Plies {
		p := &line.Plies[i]
		w.move(p, ply+i, numbered)
		if numbered = false; len(p.Notes) == 0 {
			continue
		}
		// A file's main line repeats no move number, which pydraughts cannot read.
		if w.inFile() && w.depth == 0 {
			w.notes(mainLineNotes(p.Notes), ply+i)
		} else {
			w.notes(p.Notes, ply+i)
			numbered = slices.ContainsFunc(p.Notes, func(n Note) bool { return n.Kind != GlyphNote })
		}
	}
}

func (w *writer) move(p *Ply, ply int, numbered bool) {
	var room [48]byte
	text := room[:0]
	if ply%2 == 0 {
		text = append(strconv.AppendInt(text, int64(ply/2+1), 10), ". "...)
	} else if numbered {
		text = append(strconv.AppendInt(text, int64(ply/2+1), 10), "... "...)
	}
	text = appendMove(text, p.Move)
	if w.inFile() && w.depth > 0 && strings.HasPrefix(p.Mark, "(") {
		w.word(string(text))
		w.comment(p.Mark) // its bracket would end the variation in CheckerBoard
		return
	}
	text = append(text, p.Mark...)
	w.makeRoom(len(text))
	w.text, w.column = append(w.text, text...), w.column+len(text)
}

// appendMove spares the moves of two squares the search for their route.
func appendMove(text []byte, m board.Move) []byte {
	captures := bits.OnesCount32(m.Captured())
	if captures > 1 || m.IsZero() {
		return append(text, m.String()...)
	}
	return appendSquare(append(appendSquare(text, m.From()), "-x"[captures]), m.To())
}

func appendSquare(text []byte, square board.Square) []byte {
	if square >= 10 {
		text = append(text, '0'+byte(square/10))
	}
	return append(text, '0'+byte(square%10))
}

// mainLineNotes arranges a move's notes for CheckerBoard, which keeps only the
// last: glyphs come first, and neighbouring comments are joined.
func mainLineNotes(notes []Note) (arranged []Note) {
	var rest []Note
	for _, note := range notes {
		switch {
		case note.Kind == GlyphNote:
			arranged = append(arranged, note)
		case note.Kind == VariationNote && len(note.Line.Plies) > 0, note.Kind != VariationNote && note.commentText() != "":
			rest = append(rest, note)
		}
	}
	for len(rest) > 0 {
		var texts []string
		for ; len(rest) > 0 && rest[0].Kind != VariationNote; rest = rest[1:] {
			texts = append(texts, rest[0].commentText())
		}
		if texts != nil {
			arranged = append(arranged, Comment(strings.Join(texts, commentJoint)))
		} else {
			arranged, rest = append(arranged, rest[0]), rest[1:]
		}
	}
	return arranged
}

func (n Note) commentText() string {
	if n.Kind == RemarkNote {
		return strings.TrimSpace(n.Text)
	}
	return n.Text
}

func (w *writer) notes(notes []Note, ply int) {
	for i, note := range notes {
		switch {
		case note.Kind == GlyphNote:
			w.word("$" + note.Text)
		case note.Kind != VariationNote:
			w.comment(note.commentText())
		case len(note.Line.Plies) > 0:
			w.variation(note.Line, ply, i == len(notes)-1)
		}
	}
}

func (w *writer) variation(line *Line, ply int, lastNote bool) {
	start := len(w.text)
	w.opening++
	w.depth++
	w.breaking = w.indented
	w.line(*line, ply)
	w.depth--
	w.text, w.column = append(w.text, ')'), w.column+1
	// CheckerBoard saves a move's last note in braces, so that note must hold none.
	if w.inFile() && w.depth == 0 && lastNote && bytes.IndexByte(w.text[start:], '{') >= 0 {
		w.breaking = false
		w.word("{}")
	}
	w.breaking = w.indented
}

func (w *writer) comment(text string) {
	switch text = braces.Replace(text); {
	case text == "":
	case w.flat:
		w.word(text)
	case w.inFile() && w.depth > 0:
		w.word("{" + squareBrackets.Replace(text) + "}") // CheckerBoard ends a variation at the first )
	default:
		w.word("{" + text + "}")
	}
}

// word writes text that must stay together.
func (w *writer) word(text string) {
	firstLine, _, broken := strings.Cut(text, "\n")
	w.makeRoom(len(firstLine))
	w.text = append(w.text, text...)
	if w.column += len(text); broken {
		w.column = len(text) - 1 - strings.LastIndexByte(text, '\n')
	}
}

// makeRoom writes what goes before a word: a space, or a new line if the word
// does not fit, and the brackets that wait for it.
func (w *writer) makeRoom(width int) {
	switch {
	case w.column == 0:
	case w.breaking || w.column+1+w.opening+width > lineWidth && !w.flat:
		w.newLine()
	default:
		w.text, w.column = append(w.text, ' '), w.column+1
	}
	for ; w.opening > 0; w.opening-- {
		w.text, w.column = append(w.text, '('), w.column+1
	}
}

func (w *writer) newLine() {
	if w.column = 0; w.indented {
		w.column = 2 * w.depth
	}
	w.text, w.breaking = append(append(w.text, '\n'), strings.Repeat(" ", w.column)...), false
}
