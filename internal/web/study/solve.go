package study

import (
	"context"
	"errors"
	"net/http"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// solveTimes is the time for a solution, in move times.
const solveTimes = 3

var errHasMoves = errors.New("the study has its own moves already")

// solve writes Kelso's solution into a problem that came without one.
func (s *Service) solve(w http.ResponseWriter, r *http.Request) error {
	found, err := s.studies.owned(r)
	if err != nil {
		return err
	}
	if _, ok := tree.ProblemOf(found.game); !ok {
		return errNoProblem
	}
	if len(found.game.Main.Plies) > 0 {
		return errHasMoves
	}
	var line pdn.Line
	err = s.config.Adviser(r, found.id, 1, func(ctx context.Context, adviser *engine.Engine) (err error) {
		line, err = solution(ctx, adviser, found.game, engine.Limits{MoveTime: solveTimes * s.config.MoveTime})
		return err
	})
	if err != nil {
		return err
	}
	changed, err := s.studies.change(r, func(now *study) error {
		if now.Version != found.Version {
			return errStale
		}
		now.game.Main = pdn.Line{Notes: append(now.game.Main.Notes, line.Notes...), Plies: line.Plies}
		return nil
	})
	if err == nil {
		reply.JSON(w, http.StatusOK, changed.view())
	}
	return err
}

func solution(ctx context.Context, adviser *engine.Engine, game *pdn.Game, limits engine.Limits) (pdn.Line, error) {
	result, err := adviser.Search(ctx, engine.Request{Game: game.Replay(), Limits: limits, Solve: true})
	if err != nil {
		return pdn.Line{}, err
	}
	line := pdn.LineOf(result.Lines[0].Moves)
	line.Notes = []pdn.Note{pdn.Comment("Kelso's best line, which is not proven.")}
	if verdict := analysis.VerdictOf(result).Text(game.Start.Turn()); verdict != "" {
		line.Notes[0].Text = "Kelso's solution. Proven: " + verdict + "."
	}
	return line, ctx.Err()
}
