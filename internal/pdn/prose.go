package pdn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// sentence is a run of bare words with moves among them, which may be prose,
// as "22-18 is the usual choice." is, or play with a few words thrown in.
type sentence struct {
	from, to     int // its tokens
	moves, words int
	// weak says that its only sign of being prose is the words after a move
	// that begins a line, as in "22-18 and White resigns".
	weak bool
}

func (s sentence) mayBeProse() bool { return s.words >= s.moves }

// replayProse replays a record that has sentences. It tries the likeliest
// reading first, and takes another only if that makes the game legal.
func replayProse(r *record, sentences []sentence) (game *Game, err error) {
	outside := r.moves
	for _, s := range sentences {
		outside -= s.moves
	}
	readings := []func(sentence) bool{
		func(s sentence) bool { return s.mayBeProse() && !s.weak && outside > 0 },
		func(sentence) bool { return false },
		func(s sentence) bool { return s.mayBeProse() && outside > 0 },
	}
	for i, isProse := range readings {
		attempt := r.withProse(sentences, isProse)
		attempted, attemptErr := replayTokens(attempt)
		if attemptErr == nil {
			r.warnings = attempt.warnings
			return attempted, nil
		}
		if i == 0 {
			game, err = attempted, attemptErr
		}
	}
	return game, err
}

// withProse returns a copy of the record in which some sentences are only
// words. No sentence goes without a warning: bare words get theirs later.
func (r *record) withProse(sentences []sentence, isProse func(sentence) bool) *record {
	attempt := *r
	attempt.tokens, attempt.warnings = slices.Clone(r.tokens), slices.Clone(r.warnings)
	for _, s := range sentences {
		tokens := attempt.tokens[s.from:s.to]
		if !isProse(s) {
			attempt.warn(fmt.Errorf("line %d: the moves in %q are played; if they are only mentioned, put the words in braces",
				tokens[0].line, excerpt.Of(r.text[tokens[0].start:tokens[len(tokens)-1].end])))
			continue
		}
		for i := range tokens {
			if tokens[i].kind != wordToken {
				tokens[i].kind = quotedToken
			}
		}
	}
	return &attempt
}

// findSentences looks through the main line.
func (r *record) findSentences() (found []sentence) {
	moved := false
	for i := 0; i < len(r.tokens) && r.words > 0; i++ {
		switch t := &r.tokens[i]; {
		case t.kind == openToken:
			i = max(i, int(t.closer))
		case r.isWord(i) || moved && r.opensSentence(i):
			s := r.sentenceAt(i, moved && r.beginsLine(i))
			if i = s.to - 1; s.moves > 0 {
				found, moved = append(found, s), true
			}
		case t.kind == moveToken:
			moved = true
		}
	}
	return found
}

// isWord passes over signs, and the single letters with which books key their notes.
func (r *record) isWord(i int) bool {
	return i < len(r.tokens) && r.tokens[i].kind == wordToken && letters(r.textOf(&r.tokens[i])) > 1
}

func (r *record) beginsLine(i int) bool { return i == 0 || r.tokens[i-1].line < r.tokens[i].line }

// opensSentence reports whether a line begins with a few moves that have no number, and then a word.
func (r *record) opensSentence(i int) bool {
	const mostMoves = 4
	if r.tokens[i].kind != moveToken || !r.beginsLine(i) || r.isNumbered(i) {
		return false
	}
	for end := min(i+1+mostMoves, len(r.tokens)); i+1 < end && !r.beginsLine(i+1); i++ {
		if r.tokens[i+1].kind != moveToken {
			return r.isWord(i+1) && r.tokens[i+1].start > r.tokens[i].end
		}
	}
	return false
}

func (r *record) isNumbered(i int) bool {
	return i > 0 && r.tokens[i].kind == moveToken && r.tokens[i-1].kind == numberToken && isDigit(r.text[r.tokens[i-1].start])
}

// sentenceAt measures the sentence that begins at a token. A numbered move
// resumes the game, unless the whole line reads as a sentence.
func (r *record) sentenceAt(from int, ownLine bool) sentence {
	s := sentence{from: from, to: from + 1}
	for s.to < len(r.tokens) && r.continuesSentence(s.to) {
		if r.isNumbered(s.to) && (!ownLine || !r.lineEndsInProse(s.to)) {
			s.to--
			break
		}
		s.to++
	}
	for i := from; i < s.to; i++ {
		if r.isWord(i) {
			s.words++
		} else if r.tokens[i].kind == moveToken {
			s.moves++
		}
	}
	if r.tokens[from].kind == moveToken {
		paragraph := r.tokens[from].line > r.tokens[from-1].line+1
		s.weak = !paragraph && (!r.endsInStop(s.to-1) || r.tokens[from+1].kind == moveToken)
	}
	return s
}

// continuesSentence lets a sentence run on over a line's end if a word ends the line.
func (r *record) continuesSentence(i int) bool {
	switch t := &r.tokens[i]; {
	case t.kind != wordToken && t.kind != moveToken && t.kind != numberToken && t.kind != markToken:
		return false
	case r.beginsLine(i):
		return t.line == r.tokens[i-1].line+1 && t.kind != numberToken && r.isWord(i-1) && !r.endsInStop(i-1)
	}
	return true
}

func (r *record) endsInStop(i int) bool { return strings.HasSuffix(r.textOf(&r.tokens[i]), ".") }

// lineEndsInProse reports whether a word or a full stop ends the line, not far from token i.
func (r *record) lineEndsInProse(i int) bool {
	const longestSentence = 64
	for end := min(i+longestSentence, len(r.tokens)); i+1 < end && !r.beginsLine(i+1); {
		i++
	}
	return r.isWord(i) || r.textOf(&r.tokens[i]) == "."
}
