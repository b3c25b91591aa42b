package pdn

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// maxDepth is the deepest that brackets may nest.
const maxDepth = 100

var errTooLong = errors.New("the record is longer than the limit of 4 MiB")

// record is one game's text cut into tags and tokens, not yet checked against the rules.
type record struct {
	text       string
	tags       []Tag
	tokens     []token
	terminated bool
	fault      error // the first reason why the text cannot be a game
	warnings   []error
}

// scanner finds where a record ends, and fills it in on the way.
type scanner struct {
	*cursor
	record
	squares      []board.Square // backs the tokens' squares
	open         []int          // the tokens of the brackets not yet closed
	names        map[string]bool
	inMoves      bool
	doubleSpaced bool // blank lines part the tags of this one section
}

// scan reads the record that begins at the cursor. It is valid until the next call.
func (s *scanner) scan() *record {
	*s = scanner{cursor: s.cursor, record: record{tokens: s.tokens[:0]}, squares: s.squares[:0], open: s.open[:0], names: s.names}
	clear(s.names)
	s.forget()
	for s.step() {
	}
	if len(s.open) > 0 {
		s.fail(fmt.Errorf("line %d: a round bracket is never closed", s.tokens[s.open[0]].line))
	}
	if s.dropped {
		s.fault = errTooLong
	}
	s.text = string(s.passed)
	return &s.record
}

func (s *scanner) fail(err error) {
	if s.fault == nil {
		s.fault = err
	}
}

// step takes one tag or token, and reports whether the record may have more.
func (s *scanner) step() bool {
	if !s.skipFillers() {
		// Not reading past a finished game lets a program wait for its answer.
		return (!s.terminated || len(s.open) > 0) && s.nextLine()
	}
	// Within brackets, only a tag that begins a line can be the next game's.
	if len(s.open) == 0 || s.fresh {
		if tag, n, closed := lexTag(s.rest); n > 0 {
			return s.takeTag(tag, n, closed)
		}
	}
	if s.fresh && len(s.open) == 0 {
		if beginsWithFEN(s.rest) {
			return false
		}
		if s.rest[0] == '#' {
			s.takeToken(token{kind: remarkToken}, len(s.rest))
			return true
		}
	}
	kind, n, squares := lex(s.rest, s.squares)
	if len(s.open) == 0 && s.beginsNextGame(kind, s.rest[:n]) {
		return false
	}
	t := token{kind: kind}
	if kind == moveToken {
		t.squares, t.algebraic = squares[len(s.squares):len(squares):len(squares)], !isDigit(s.rest[0])
		if !s.dropped {
			s.squares = squares
		}
	}
	s.takeToken(s.inContext(t, n))
	return true
}

func (s *scanner) beginsNextGame(kind tokenKind, text string) bool {
	if s.terminated {
		return kind == moveToken || kind == numberToken && strings.HasPrefix(text, "1.")
	}
	// Games without tags or results have only a blank line between them.
	return len(s.tags) == 0 && s.inMoves && s.spaced && text == "1."
}

// inContext corrects a token whose meaning depends on what came before it.
func (s *scanner) inContext(t token, length int) (token, int) {
	touches := func(kinds ...tokenKind) bool {
		for _, kind := range kinds {
			if last := len(s.tokens) - 1; last >= 0 && s.tokens[last].kind == kind && s.tokens[last].end == len(s.passed) {
				return true
			}
		}
		return false
	}
	switch {
	case s.rest[0] == '*' && touches(moveToken, markToken):
		t.kind = glyphToken
	case t.kind == remarkToken && !s.fresh && (len(s.open) > 0 || touches(numberToken, wordToken)):
		t.kind, length = wordToken, 1 // as in "(wins 60% of games)"
	case t.kind == closeToken && len(s.open) == 0 && touches(numberToken):
		t.kind = numberToken // as in "1) 11-15"
	case t.kind == closeToken && len(s.open) == 0:
		t.kind = wordToken
	case t.kind == numberToken && s.terminated && len(s.open) == 0:
		t.kind = wordToken // as in "1-0 in 23 moves"
	}
	return t, length
}

func (s *scanner) takeToken(t token, length int) {
	t.line, t.start = s.line, len(s.passed)
	if t.kind != commentToken {
		s.take(length)
	} else if !s.takeComment() {
		s.fail(fmt.Errorf("line %d: a comment is never closed: } is missing", t.line))
		s.inMoves = true
	}
	t.end = len(s.passed)
	s.inMoves = s.inMoves || t.kind == moveToken
	s.terminated = s.terminated || t.kind == resultToken && len(s.open) == 0
	if s.dropped || s.fault != nil {
		s.open = s.open[:0]
		return
	}
	switch last := len(s.open) - 1; t.kind {
	case openToken:
		if s.open = append(s.open, len(s.tokens)); len(s.open) > maxDepth {
			s.fail(fmt.Errorf("line %d: variations are nested deeper than the limit of %d", t.line, maxDepth))
		}
	case closeToken:
		s.tokens[s.open[last]].closer = len(s.tokens)
		s.open = s.open[:last]
	}
	s.tokens = append(s.tokens, t)
}

// takeTag adds a tag, unless it belongs to the next game.
func (s *scanner) takeTag(tag Tag, length int, closed bool) bool {
	name := strings.ToLower(tag.Name)
	if s.inMoves || s.terminated || len(s.open) > 0 || s.names[name] && s.repeatBeginsNextGame(name) {
		return false
	}
	if !closed {
		s.warnings = append(s.warnings, fmt.Errorf(`line %d: the %s tag does not end with "]`, s.line, tag.Name))
	}
	s.doubleSpaced = s.spaced && len(s.tags) > 0
	s.take(length)
	if !s.dropped {
		s.tags, s.names[name] = append(s.tags, tag), true
	}
	return true
}

// repeatBeginsNextGame tells a tag given twice from the first tag after a
// problem that has neither moves nor a terminator.
func (s *scanner) repeatBeginsNextGame(name string) bool {
	if s.names["fen"] && (name == "fen" || strings.EqualFold(name, s.tags[0].Name) && s.anotherFENFollows()) {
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
