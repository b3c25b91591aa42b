package yardstick

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/solve"
)

// Outcome is how one search did on one case.
type Outcome struct {
	Position board.Position `json:"fen"`
	// Effort is the nodes for each thread, or the milliseconds, from which the
	// answer was right and stayed right. It is Limit if the answer ended wrong.
	Effort float64 `json:"effort"`
	Limit  float64 `json:"limit"`
	Right  bool    `json:"right"`
	Score  int     `json:"score"`
	solve.Bounds
	// Contradicts means that what was proven rules out the case's value.
	Contradicts bool     `json:"contradicts,omitempty"`
	Settings    Settings `json:"settings"`
}

func (s Settings) effort(a Answer) float64 {
	if s.Time > 0 {
		return a.Elapsed.Seconds() * 1000
	}
	return float64(a.Nodes) / float64(s.Threads)
}

// Measure searches one case.
func (s Settings) Measure(ctx context.Context, contestant Contestant, c Case) (Outcome, error) {
	searching, stop := context.WithCancel(ctx)
	defer stop()
	o := Outcome{Position: c.Position, Settings: s, Limit: s.effort(Answer{Nodes: s.Nodes * uint64(s.Threads), Elapsed: s.Time})}
	err := contestant(searching, c.Position, func(a Answer) {
		if searching.Err() != nil {
			return
		}
		now, right := s.effort(a), c.isRight(a) && (!s.Proof || a.Proven.Exact() == c.Value)
		if !o.Right {
			o.Effort = now
		}
		o.Right, o.Score, o.Bounds, o.Contradicts = right, int(a.Score), a.Proven, a.Proven.Excludes(c.Value)
		if a.Proven.Exact() != board.Unknown || right && s.Patience > 0 && now >= max(s.Patience*o.Effort, o.Limit/8) {
			stop()
		}
	})
	if !o.Right || o.Effort > o.Limit {
		o.Effort = o.Limit
	}
	if err == nil {
		err = ctx.Err()
	}
	return o, err
}
