package study

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// ownSolution begins the comment before a solution that is Kelso's.
const ownSolution = "Kelso's solution"

// writeSolution gives a problem Kelso's solution, unless its own moves are one.
// Moves that let the result go are only a try, and become a side line.
func (s *Service) writeSolution(w http.ResponseWriter, r *http.Request) error {
	found, err := s.studies.owned(r)
	if err != nil {
		return err
	}
	task, ok := tree.ProblemOf(found.game)
	if !ok {
		return errNoProblem
	}
	var solution *problem.Solution
	err = s.advise(r, found, limit.Long, func(ctx context.Context, adviser *engine.Engine) (err error) {
		solution, err = missingSolution(ctx, defender{task, found.game, adviser, engine.Limits{MoveTime: s.config.MoveTime}})
		return err
	})
	if err != nil {
		return err
	}
	changed, err := s.studies.change(r, func(now *study) error {
		if now.Version != found.Version {
			return errStale
		}
		if solution != nil {
			now.game.Main.Notes = append(slices.DeleteFunc(now.game.Main.Notes, isIntroduction), introduction(now.game, *solution))
			tree.Prefer(now.game, solution.Line)
		}
		return nil
	})
	if err == nil {
		reply.JSON(w, http.StatusOK, changed.view())
	}
	return err
}

// missingSolution returns nil if the record has a solution already.
func missingSolution(ctx context.Context, d defender) (*problem.Solution, error) {
	if main := d.record.Main; len(main.Plies) > 0 {
		if slices.ContainsFunc(main.Notes, isIntroduction) {
			return nil, nil
		}
		if isTry, err := d.findsFault(ctx); !isTry || err != nil {
			return nil, err
		}
	}
	solution, err := problem.Solve(ctx, d.engine, d.record.Start, d.limits)
	return &solution, err
}

func isIntroduction(note pdn.Note) bool { return strings.HasPrefix(note.Text, ownSolution) }

// introduction says how far a solution can be trusted. Its brackets keep it from being read as a stated task.
func introduction(game *pdn.Game, solution problem.Solution) pdn.Note {
	text := ownSolution + " (an estimate: nothing is proven)."
	if verdict := solution.Proven.Text(game.Start.Turn()); verdict != "" {
		text = ownSolution + " (proven: " + verdict + ")."
	}
	if solution.Value != problem.Stated(game) {
		text += " The play below does not end in the stated result."
	}
	return pdn.Comment(text)
}
