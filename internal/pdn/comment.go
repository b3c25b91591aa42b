package pdn

import (
	"fmt"
	"slices"
)

// nest remembers a comment that holds an opening brace. By the standard it ends
// at the first closing one, but CheckerBoard saves comments within comments; a
// closing brace with no partner then shows where it really ends.
type nest struct {
	unmatched int
	comment   int // its token
	// The scanner's state at that token.
	open       []int
	terminated bool
}

// takeBraces passes over a comment, and returns how many opening braces it holds.
func (s *scanner) takeBraces() int {
	line := s.line
	inner, closed := s.takeComment()
	if !closed {
		s.fail(fmt.Errorf("line %d: a comment is never closed: } is missing", line))
		s.inMoves = true
	}
	return inner
}

// beginNest is called before the comment's token is added.
func (s *scanner) beginNest(inner int) {
	if s.nest.unmatched == 0 {
		s.nest = nest{comment: len(s.tokens), open: slices.Clone(s.open), terminated: s.terminated}
	}
	s.nest.unmatched += inner
}

// takeStrayBrace makes all that came since a nested comment part of it.
func (s *scanner) takeStrayBrace() {
	if s.take(1); s.nest.unmatched == 0 {
		if s.fault == nil {
			s.fail(fmt.Errorf("line %d: the braces do not match: this } closes no comment", s.line))
		}
		return
	}
	s.nest.unmatched--
	s.tokens = s.tokens[:s.nest.comment+1]
	s.tokens[s.nest.comment].end = s.offset()
	s.open, s.terminated = append(s.open[:0], s.nest.open...), s.nest.terminated
}

// takeSemicolon reads a semicolon that stands apart. In chess's notation it
// begins a comment, while some people part their moves with it.
func (s *scanner) takeSemicolon() {
	if len(s.open) > 0 || s.fault != nil {
		s.take(1)
		return
	}
	after := lexLine(s.rest[1:min(len(s.rest), 256)])
	isComment := len(after) > 0 && (s.fresh || slices.ContainsFunc(after, func(t token) bool { return t.kind == wordToken }))
	doubtful := !s.fresh && len(leadingMoves(after)) > 0
	if isComment {
		if doubtful {
			s.warn(fmt.Errorf("line %d: the moves after a semicolon are kept as a comment", s.line))
		}
		s.takeToken(&token{kind: remarkToken}, len(s.rest))
		return
	}
	if doubtful {
		s.warn(fmt.Errorf("line %d: the moves after a semicolon are played; put a comment in braces", s.line))
	}
	s.take(1)
}
