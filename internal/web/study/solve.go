package study

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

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
	var solution problem.Solution
	err = s.config.Adviser(r, found.id, 1, func(ctx context.Context, adviser *engine.Engine) (err error) {
		solution, err = problem.Solve(ctx, adviser, found.game.Start, engine.Limits{MoveTime: s.config.MoveTime})
		return err
	})
	if err != nil {
		return err
	}
	changed, err := s.studies.change(r, func(now *study) error {
		if now.Version != found.Version {
			return errStale
		}
		now.game.Main = pdn.Line{
			Notes: slices.Concat(now.game.Main.Notes, []pdn.Note{introduction(now.game, solution)}, solution.Line.Notes),
			Plies: solution.Line.Plies,
		}
		return nil
	})
	if err == nil {
		reply.JSON(w, http.StatusOK, changed.view())
	}
	return err
}

// introduction says how far a solution can be trusted.
func introduction(game *pdn.Game, solution problem.Solution) pdn.Note {
	text := "Kelso's solution. The result is an estimate: nothing is proven."
	if verdict := solution.Proven.Text(game.Start.Turn()); verdict != "" {
		text = "Kelso's solution. Proven: " + verdict + "."
	}
	if solution.Value != problem.Stated(game) {
		text += " The play below does not end in the stated result."
	}
	return pdn.Comment(text)
}
