package study

import (
	"context"
	"net/http"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const (
	analysisLines = 3
	// The first iterations come too fast to read, and would make the arrows flicker.
	firstReport = 100 * time.Millisecond
	// provablePieces is the most with which a proof is worth the wait.
	provablePieces = 12
	// The time for a proof and for the deep search, in move times.
	proofTimes, deepTimes = 3, 30
)

// liveResult is what the engine has found so far.
type liveResult struct {
	FEN     board.Position `json:"fen"`
	Depth   int            `json:"depth"`
	Verdict string         `json:"verdict,omitempty"` // what is proven, in words
	Chances [3]float64     `json:"chances"`           // Black wins, draw, White wins
	Lines   []foundLine    `json:"lines"`             // the best first
}

type foundLine struct {
	Score finding.Score `json:"score"` // the mover's
	Moves []string      `json:"pv"`
	solve.Bounds
}

func newFinding(position board.Position, result engine.Result) liveResult {
	odds := engine.ChancesOf(position, result)
	if position.Turn() == board.White {
		odds = odds.Opposite()
	}
	found := liveResult{
		FEN: position, Depth: result.Depth, Verdict: solve.BoundsOf(result).Text(position.Turn()),
		Chances: [3]float64{odds.Win, odds.Draw, odds.Loss}, Lines: []foundLine{},
	}
	for _, line := range result.Lines {
		found.Lines = append(found.Lines, foundLine{finding.Score(line.Score), finding.MoveTexts(line.Moves), solve.BoundsOfLine(line)})
	}
	return found
}

func (s *Service) analyse(w http.ResponseWriter, r *http.Request) error {
	played, err := s.playedTo(r)
	if err != nil {
		return err
	}
	lines := reply.NewStream(w)
	return lines.Finish(s.config.Adviser(r, r.PathValue("id"), analysisLines, func(ctx context.Context, adviser *engine.Engine) error {
		a := analyser{engine: adviser, played: played, moveTime: s.config.MoveTime, send: func(found liveResult) { lines.Send(found) }}
		return a.run(ctx)
	}))
}

// analyser gives a quick opinion, then tries for a proof, and then goes deep.
type analyser struct {
	engine   *engine.Engine
	played   *board.Game
	moveTime time.Duration
	send     func(liveResult)
	shown    liveResult
}

func (a *analyser) run(ctx context.Context) error {
	duration := deepTimes * a.moveTime
	if a.played.Position().Count() <= provablePieces {
		quick, err := a.search(ctx, a.moveTime/2)
		if err != nil {
			return err
		}
		if quick.Proven != board.Unknown {
			duration = proofTimes * a.moveTime // only the other lines are left to learn
		} else if settled, err := a.prove(ctx); err != nil || settled {
			return err
		}
	}
	_, err := a.search(ctx, duration)
	return err
}

func (a *analyser) search(ctx context.Context, duration time.Duration) (engine.Result, error) {
	result, err := a.engine.Search(ctx, engine.Request{
		Game: a.played, Limits: engine.Limits{MoveTime: max(duration, 1)}, Analysis: true,
		Report: func(result engine.Result) {
			if result.Elapsed >= firstReport {
				a.showIfDeeper(result)
			}
		},
	})
	if err == nil {
		a.showIfDeeper(result)
	}
	return result, err
}

// showIfDeeper keeps what was proven before, which a later search may not see.
func (a *analyser) showIfDeeper(result engine.Result) {
	found := newFinding(a.played.Position(), result)
	if found.Depth < a.shown.Depth && result.Proven == board.Unknown {
		return
	}
	if found.Verdict == "" {
		found.Verdict = a.shown.Verdict
	}
	a.shown = found
	a.send(found)
}

// prove reports whether it settled the position. Half a proof is shown beside the estimate.
func (a *analyser) prove(ctx context.Context) (settled bool, err error) {
	result, err := a.engine.Search(ctx, engine.Request{Game: a.played, Limits: engine.Limits{MoveTime: proofTimes * a.moveTime}, Solve: true})
	if err != nil {
		return false, err
	}
	found := newFinding(a.played.Position(), result)
	if settled = result.Proven != board.Unknown; settled {
		a.send(found)
	} else if found.Verdict != "" {
		a.shown.Verdict = found.Verdict
		a.send(a.shown)
	}
	return settled, nil
}
