package pdn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// forcedGlyph is what PDN 3.0 has for the old * on a move.
const forcedGlyph = "7"

var errNotAMove = errors.New("not a move: write squares as in 11-15 or 9x18x25")

// replay turns a record into a game. A faulty move gives both an error and the game so far.
func replay(r *record) (*Game, error) {
	if r.fault == nil {
		r.keepStrayNumbers()
		if sentences := r.findSentences(); len(sentences) > 0 {
			return replayProse(r, sentences)
		}
	}
	return replayTokens(r)
}

func replayTokens(r *record) (*Game, error) {
	// A foreign game deserves that answer even when its text is faulty too.
	if err := checkVariant(r); err != nil {
		return nil, err
	}
	if r.fault != nil {
		return nil, r.fault
	}
	start, err := r.start()
	if err != nil {
		return nil, err
	}
	main := lineBuilder{record: r, position: start, end: len(r.tokens), isMain: true}
	main.line.Plies = make([]Ply, 0, min(r.moves, board.MaxPlies))
	err = main.build(0)
	game := &Game{Tags: r.tags, Start: start, Main: main.line, Terminated: r.terminated}
	if err != nil {
		return game, err
	}
	if err := game.settleResult(main.result); err != nil {
		r.warn(err)
	}
	if err := checkResult(game.Result(), main.position); err != nil {
		r.warn(err)
	}
	return game, nil
}

// lineBuilder replays the tokens of the main line or of one variation.
type lineBuilder struct {
	*record
	end      int // the line's tokens stop here
	isMain   bool
	before   int // the plies that lead to the line
	line     Line
	previous board.Position // before the last move, where its variations start
	position board.Position
	lastHop  int    // move tokens before this one are played already
	result   string // the terminator, as written
	finished bool   // the terminator has been passed
}

func (b *lineBuilder) build(from int) (err error) {
	for i := from; i < b.end && err == nil; i++ {
		switch t := &b.tokens[i]; t.kind {
		case moveToken:
			err = b.addMove(i)
		case markToken:
			b.addMark(b.textOf(t))
		case glyphToken:
			b.addNote(Note{Kind: GlyphNote, Text: strings.Replace(b.textOf(t), "*", "$"+forcedGlyph, 1)[1:]})
		case commentToken:
			b.addComments(b.text[t.start+1 : t.end-1])
		case remarkToken:
			b.addNote(Note{Kind: RemarkNote, Text: b.text[t.start+1 : t.end]})
		case openToken:
			b.addBrackets(i)
			i = int(t.closer)
		case resultToken:
			b.addResult(b.textOf(t))
		case wordToken, quotedToken:
			i, err = b.addWords(i)
		}
	}
	return err
}

func (b *lineBuilder) addMove(at int) error {
	if at < b.lastHop {
		return nil
	}
	if b.before+len(b.line.Plies) == board.MaxPlies {
		return fmt.Errorf("the game is longer than the limit of %d plies", board.MaxPlies)
	}
	m, last, err := resolve(b.position, b.tokens, at, b.end)
	if err != nil {
		return b.faultAt(&b.tokens[at], err)
	}
	b.line.Plies = append(b.line.Plies, Ply{Move: m})
	if b.text[b.tokens[at].start] == '*' {
		b.addNote(Note{Kind: GlyphNote, Text: forcedGlyph})
	}
	b.previous, b.position, b.lastHop = b.position, b.position.Play(m), last+1
	return nil
}

func (b *lineBuilder) faultAt(t *token, err error) error {
	return &moveFault{t.line, len(b.line.Plies) + 1, b.textOf(t), b.text[t.start:], err}
}

func (b *lineBuilder) addNote(note Note) {
	notes := &b.line.Notes
	if n := len(b.line.Plies); n > 0 {
		notes = &b.line.Plies[n-1].Notes
	}
	*notes = append(*notes, note)
}

// addComments adds the text of one pair of braces, in which the writer may have joined several.
func (b *lineBuilder) addComments(text string) {
	const mostJoined = 100
	if text == "" {
		return
	}
	if b.isMain && len(b.line.Plies) > 0 && strings.Contains(text, commentJoint) {
		if comments := strings.SplitN(text, commentJoint, mostJoined); !slices.Contains(comments, "") {
			for _, comment := range comments {
				b.addNote(Comment(comment))
			}
			return
		}
	}
	b.addNote(Comment(text))
}

func (b *lineBuilder) addMark(mark string) {
	if n := len(b.line.Plies); n > 0 && b.line.Plies[n-1].Mark == "" {
		b.line.Plies[n-1].Mark = mark
		return
	}
	b.addNote(Comment(mark))
}

func (b *lineBuilder) addResult(text string) {
	switch {
	case text == "*":
	case !b.isMain:
		b.addNote(Comment(text))
	case b.result == "":
		b.result = text
	case ParseResult(text) != ParseResult(b.result):
		b.warn(fmt.Errorf("the moves end with %s and then with %s, which is kept as a comment", b.result, text))
		b.addNote(Comment(text))
	}
	b.finished = b.isMain
}

// addBrackets adds what round brackets hold: a variation if it is legal, and a comment if not.
func (b *lineBuilder) addBrackets(at int) {
	opener := b.tokens[at]
	if len(b.line.Plies) > 0 {
		warned := len(b.warnings)
		inner := lineBuilder{record: b.record, position: b.previous, end: int(opener.closer), before: b.before + len(b.line.Plies) - 1}
		err := inner.build(at + 1)
		if err == nil && len(inner.line.Plies) > 0 {
			b.addNote(Variation(inner.line))
			return
		}
		b.warnings = b.warnings[:warned]
		if err != nil && b.holdsOnlyMoves(at) {
			b.warn(fmt.Errorf("%w: %w", ErrIllegalVariation, err))
		}
	}
	b.addComments(b.text[opener.end:b.tokens[opener.closer].start])
}

// holdsOnlyMoves tells brackets that were meant as a variation from prose.
func (b *lineBuilder) holdsOnlyMoves(opener int) bool {
	moves := 0
	for i := opener + 1; i < int(b.tokens[opener].closer); i++ {
		switch t := &b.tokens[i]; {
		case t.kind == openToken:
			i = int(t.closer)
		case t.kind == moveToken:
			moves++
		case t.kind == wordToken && !isGarbledMove(b.textOf(t)) && !hasMoveShape(b.textOf(t)):
			return false
		}
	}
	return moves > 0
}

// addWords keeps a run of bare words as a comment, and returns its last token.
func (b *lineBuilder) addWords(at int) (last int, err error) {
	if !b.isMain {
		return at, b.faultAt(&b.tokens[at], errNotAMove)
	}
	inProse := false
	for last = at; ; last++ {
		if err := b.checkWord(last, inProse); err != nil && !b.finished {
			return last, b.faultAt(&b.tokens[last], err)
		}
		inProse = inProse || b.isWord(last)
		if last+1 == b.end || b.tokens[last+1].kind != wordToken && b.tokens[last+1].kind != quotedToken {
			break
		}
	}
	words := b.text[b.tokens[at].start:b.tokens[last].end]
	if strings.Trim(words, dashes) != "" {
		b.warn(fmt.Errorf("line %d: %q is not a move, and is kept as a comment", b.tokens[at].line, excerpt.Of(words)))
		b.addNote(Comment(words))
	}
	return last, nil
}

// checkWord refuses a word that stands where a move was meant: as a comment it
// would leave the game silently short.
func (b *lineBuilder) checkWord(at int, inProse bool) error {
	word, before := b.textOf(&b.tokens[at]), ""
	if at > 0 && (b.tokens[at-1].kind == numberToken || b.tokens[at-1].kind == wordToken) {
		before = b.textOf(&b.tokens[at-1])
	}
	numbered := strings.HasSuffix(before, ".") && digits(before) > 0 && !inProse
	isBare := func(text string) bool { return text != "" && len(text) <= 2 && digits(text) == len(text) }
	switch {
	case b.tokens[at].kind == quotedToken:
	case strings.HasPrefix(word, "/FEN"):
		return errors.New("a setup among the moves is not supported: begin a new game with a FEN tag")
	case isGarbledMove(word),
		hasMoveShape(word) && (!inProse || hasMoveShape(before)),
		isBare(word) && !inProse && (numbered || isBare(before)),
		numbered && len(b.line.Plies) == 0 && nextMove(b.tokens, at, b.end) == b.end:
		return errNotAMove
	}
	return nil
}
