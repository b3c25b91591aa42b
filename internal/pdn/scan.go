package pdn

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The limits on a record, which bound the memory that it takes.
const (
	maxDepth  = 100
	maxTags   = 1000
	maxTokens = 400_000
)

var errTooLong = errors.New("the record is longer than the limit of 4 MiB")

// record is one game's text cut into tags and tokens, not yet checked against the rules.
type record struct {
	text       string
	tags       []Tag
	fen        string // from the FEN tag, or from a FEN line above the moves
	tokens     []token
	moves      int // how many of the tokens are moves, and how many are words
	words      int
	terminated bool
	fault      error // the first reason why the text cannot be a game
	warnings   []error
}

func (r *record) textOf(t *token) string { return r.text[t.start:t.end] }

func (r *record) warn(err error) {
	const enough = 20
	if len(r.warnings) < enough || len(r.warnings) < 2*enough && errors.Is(err, ErrIllegalVariation) {
		r.warnings = append(r.warnings, err)
	}
}

func (r *record) fail(err error) {
	if r.fault == nil {
		r.fault = err
	}
}

// layout is what the lines around a record without tags have told of it.
type layout struct {
	fen     string // the FEN line that it continues
	oneLine bool   // it is one of a list, and ends with its line
}

// scanner finds where a record ends, and fills it in on the way.
type scanner struct {
	*cursor
	record
	layout       layout
	open         []int // the tokens of the brackets not yet closed
	nest         nest
	inMoves      bool
	doubleSpaced bool // blank lines part the tags of this one section
}

// scan reads the record that begins at the cursor. It is valid until the next call.
func (s *scanner) scan(layout layout) *record {
	*s = scanner{cursor: s.cursor, record: record{tokens: s.tokens[:0], fen: layout.fen}, layout: layout, open: s.open[:0]}
	for s.step() {
	}
	if len(s.open) > 0 {
		s.fail(fmt.Errorf("line %d: a round bracket is never closed", s.tokens[s.open[0]].line))
	}
	if s.nest.unmatched > 0 {
		s.warn(fmt.Errorf("line %d: a comment holds a second {, and is taken to end at the first }", s.tokens[s.nest.comment].line))
	}
	if s.text = s.passed(); s.dropped {
		s.fault = errTooLong
	}
	return &s.record
}

// step takes one tag or token, and reports whether the record may have more.
func (s *scanner) step() bool {
	if !s.skipFillers() {
		// Not reading past a finished game lets a program wait for its answer.
		return (!s.terminated && !s.layout.oneLine || len(s.open) > 0) && s.nextLine()
	}
	outside := len(s.open) == 0
	switch c := s.rest[0]; {
	case isDigit(c):
	case c == '[' && (outside || s.fresh): // within brackets, only a tag that begins a line can be the next game's
		if tag, n, closed := lexTag(s.rest); n > 0 {
			return s.takeTag(tag, n, closed)
		}
	case c == '}':
		s.takeStrayBrace()
		return true
	case c == ';':
		s.takeSemicolon()
		return true
	case s.fresh && outside && c == '#':
		s.takeToken(&token{kind: remarkToken}, len(s.rest))
		return true
	}
	if s.fresh && outside && s.beginsNextPosition() {
		return false
	}
	var t token
	kind, n := lex(s.rest, &t.route)
	if t.kind = kind; kind != moveToken || s.terminated || s.rest[0] == '*' {
		n = s.inContext(&t, n)
	}
	if outside && s.beginsNextGame(t.kind, s.rest[:n]) {
		return false
	}
	if s.takeToken(&t, n); s.inMoves && !s.terminated && !s.dropped && s.fault == nil {
		s.takePlainMoves()
	}
	return true
}

// beginsNextPosition reports whether the line is a FEN line or, in a file of
// FEN lines and their solutions, the heading above one.
func (s *scanner) beginsNextPosition() bool {
	if s.layout.fen == "" || !s.inMoves {
		return beginsWithFEN(s.rest)
	}
	switch classify(s.rest) {
	case fenLine:
		return true
	case proseLine:
		return s.spaced && s.fenLineFollows()
	}
	return false
}

func (s *scanner) beginsNextGame(kind tokenKind, text string) bool {
	if s.terminated {
		return kind == moveToken || kind == numberToken
	}
	// Games without tags or results have only a blank line between them.
	return s.spaced && len(s.tags) == 0 && s.inMoves && text == "1."
}

// inContext corrects a token whose meaning depends on what came before it, and returns its length.
func (s *scanner) inContext(t *token, length int) int {
	outside := len(s.open) == 0
	switch {
	case s.rest[0] == '*' && s.touches(moveToken, markToken):
		t.kind, length = glyphToken, 1
	case t.kind == remarkToken && !s.fresh && (!outside || s.touches(numberToken, wordToken)):
		t.kind, length = wordToken, 1 // as in "(wins 60% of games)"
	case t.kind == closeToken && outside && s.touches(numberToken):
		t.kind = numberToken // as in "1) 11-15"
	case t.kind == closeToken && outside:
		t.kind = wordToken
	case t.kind == numberToken && s.terminated && outside && !strings.HasPrefix(s.rest, "1."):
		t.kind = wordToken // as in "1-0 in 23 moves"
	case t.kind == moveToken && outside && s.follows(wordToken, quotedToken):
		t.kind = quotedToken // as in "1-0 since 9-13 wins"
	}
	return length
}

// follows reports whether the last token is of one of the kinds.
func (s *scanner) follows(kinds ...tokenKind) bool {
	return len(s.tokens) > 0 && slices.Contains(kinds, s.tokens[len(s.tokens)-1].kind)
}

// touches is follows, with nothing between.
func (s *scanner) touches(kinds ...tokenKind) bool {
	return s.follows(kinds...) && s.tokens[len(s.tokens)-1].end == s.offset()
}

func (s *scanner) takeToken(t *token, length int) {
	t.line, t.start = int32(s.line), s.offset()
	nested := 0
	switch t.kind {
	case moveToken:
		s.inMoves = true
		s.moves++
	case wordToken:
		s.words++
	case resultToken:
		s.terminated = s.terminated || len(s.open) == 0
	}
	// Mistyped moves end the tags too, or the next game would be refused with them.
	s.inMoves = s.inMoves || length > 2 && isDigit(s.rest[0]) && hasMoveShape(s.rest[:length])
	if t.kind == commentToken {
		nested = s.takeBraces()
	} else {
		s.take(length)
	}
	if t.end = s.offset(); len(s.tokens) == maxTokens && s.fault == nil {
		s.fail(fmt.Errorf("the record has more than the limit of %d moves, notes and brackets", maxTokens))
	}
	if s.dropped || s.fault != nil {
		s.open, s.nest = s.open[:0], nest{}
		return
	}
	if t.kind == openToken || t.kind == closeToken {
		s.matchBracket(t)
	} else if nested > 0 {
		s.beginNest(nested)
	}
	if len(s.tokens) == cap(s.tokens) {
		s.tokens = slices.Grow(s.tokens, len(s.tokens)) // doubling leaves less garbage than append's growth
	}
	s.tokens = append(s.tokens, *t)
}

// matchBracket pairs the round bracket that is about to be added.
func (s *scanner) matchBracket(t *token) {
	if last := len(s.open) - 1; t.kind == closeToken {
		s.tokens[s.open[last]].closer = int32(len(s.tokens))
		s.open = s.open[:last]
	} else if s.open = append(s.open, len(s.tokens)); len(s.open) > maxDepth {
		s.fail(fmt.Errorf("line %d: variations are nested deeper than the limit of %d", t.line, maxDepth))
	}
}

// takeTag adds a tag, unless it belongs to the next game.
func (s *scanner) takeTag(tag Tag, length int, closed bool) bool {
	if s.inMoves || s.terminated || len(s.open) > 0 || s.repeatBeginsNextGame(tag.Name) {
		return false
	}
	if !closed {
		s.warn(fmt.Errorf(`line %d: the %s tag does not end with "]`, s.line, tag.Name))
	}
	s.doubleSpaced = s.spaced && len(s.tags) > 0
	s.take(length)
	switch {
	case s.dropped || s.fault != nil || tag == paddingTag:
	case len(s.tags) == maxTags:
		s.fail(fmt.Errorf("the record has more than the limit of %d tags", maxTags))
	default:
		if s.tags == nil {
			s.tags = make([]Tag, 0, 8)
		}
		if s.tags = append(s.tags, tag); s.fen == "" && strings.EqualFold(tag.Name, "FEN") {
			s.fen = strings.TrimSpace(tag.Value)
		}
	}
	return true
}

// repeatBeginsNextGame tells a tag given twice from the first tag after a
// problem that has neither moves nor a terminator.
func (s *scanner) repeatBeginsNextGame(name string) bool {
	if s.fen == "" && !s.spaced || tagIndex(s.tags, name) < 0 {
		return false
	}
	if s.fen != "" && (strings.EqualFold(name, "FEN") || strings.EqualFold(name, s.tags[0].Name) && s.anotherFENFollows()) {
		return true
	}
	return s.spaced && !s.doubleSpaced
}

// anotherFENFollows reports whether the next few lines are tags that lead to a FEN tag.
func (s *scanner) anotherFENFollows() bool {
	const longestTagSection = 64
	text := s.rest
	for n := range longestTagSection {
		if strings.Contains(strings.ToUpper(text[:min(len(text), 1024)]), "[FEN") {
			return true
		}
		line, ok := s.peek(n)
		if text = strings.TrimSpace(line.Text); !ok || text != "" && text[0] != '[' {
			break
		}
	}
	return false
}
