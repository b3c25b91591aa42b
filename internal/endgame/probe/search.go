package probe

import (
	"context"
	"math"

	"github.com/kelso-checkers/kelso/board"
)

const (
	// maxSpans bounds the positions that a forwardSearch remembers, at some 40 bytes each.
	maxSpans = 1 << 18
	// visitsPerPoll is the number of positions between looks at the context.
	visitsPerPoll = 32
)

// forwardSearch finds a short distance by searching forwards, which is far quicker than
// computing a large slice. The values tell it which moves keep the win.
type forwardSearch struct {
	values *Values
	spans  map[board.Position]span

	// These are of the search in hand.
	ctx        context.Context //nolint:containedctx // for one call
	visitsLeft int             // once negative, the search only unwinds
}

// span holds a distance between two bounds.
type span struct{ least, most uint8 }

// distance returns the distance of a won or lost position, unless that takes more visits or ctx ends.
func (s *forwardSearch) distance(ctx context.Context, p board.Position, won bool, visits int) (plies int, ok bool) {
	if s.spans == nil || len(s.spans) > maxSpans {
		s.spans = make(map[board.Position]span)
	}
	s.ctx, s.visitsLeft = ctx, visits|(visitsPerPoll-1)
	misses := s.values.misses
	for ; s.visitsLeft >= 0 && plies < LongestDistance; plies++ {
		if ok = s.within(p, won, plies); ok {
			break
		}
	}
	if s.ctx = nil; s.values.misses != misses {
		s.spans = nil // a table has failed, and what was learned may be false
		return 0, false
	}
	return plies, ok
}

// within reports whether a position's distance is shown to be at most so many plies.
func (s *forwardSearch) within(p board.Position, won bool, plies int) bool {
	switch {
	case plies <= 0:
		return plies == 0 && !p.HasMove()
	case p.HasCapture():
		return true
	}
	known, found := s.spans[p]
	if !found {
		known = span{0, math.MaxUint8}
		if won && s.values.winsAtOnce(p) {
			known = span{1, 1}
		} else if won {
			known.least = 2
		}
		s.spans[p] = known
	}
	if plies < int(known.least) || plies >= int(known.most) {
		return plies >= int(known.most)
	}
	if s.visitsLeft--; s.visitsLeft%visitsPerPoll == 0 && s.ctx.Err() != nil {
		s.visitsLeft = -1
	}
	near := s.visitsLeft >= 0 && s.stepsWithin(p, won, plies-1)
	if near {
		known.most = uint8(plies)
	} else if s.visitsLeft >= 0 {
		known.least = uint8(plies + 1)
	}
	s.spans[p] = known
	return near
}

// stepsWithin reports whether some step of the winner's kings, or every step of the loser's, leads to at most so many plies.
func (s *forwardSearch) stepsWithin(p board.Position, won bool, plies int) bool {
	var room [32]board.Move
	for _, m := range p.AppendMoves(room[:0]) {
		next := p.Play(m)
		if !p.Reversible(m) || won && s.values.Value(next) != board.Loss {
			continue
		}
		if s.within(next, !won, plies) == won {
			return won
		}
	}
	return !won
}
