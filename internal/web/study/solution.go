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
// Moves that let the result go are only a try, and become a side line. Anyone may
// learn that the moves are a solution, but only the maker may have another written.
func (s *Service) writeSolution(w http.ResponseWriter, r *http.Request) error {
	found, err := s.studies.get(r.PathValue("id"))
	if err != nil {
		return err
	}
	task, ok := tree.ProblemOf(found.game)
	if !ok {
		return errNoProblem
	}
	var solution *problem.Solution
	err = s.advise(r, found, limit.Long, func(ctx context.Context, adviser *engine.Engine) error {
		d := defender{task, found.game, adviser, engine.Limits{MoveTime: s.config.MoveTime}}
		if has, err := d.hasSolution(ctx); has || err != nil {
			return err
		}
		if err := s.studies.checkOwner(r, found); err != nil {
			return err
		}
		solved, err := problem.Solve(ctx, adviser, found.game.Start, d.limits)
		solution = &solved
		return err
	})
	if err != nil {
		return err
	}
	if solution == nil {
		reply.JSON(w, http.StatusOK, found.view())
		return nil
	}
	changed, err := s.studies.change(r, func(now *study) error {
		if now.Version != found.Version {
			return errStale
		}
		now.game.Main.Notes = append(slices.DeleteFunc(now.game.Main.Notes, isIntroduction), introduction(task, *solution))
		tree.Prefer(now.game, solution.Line)
		return nil
	})
	if err == nil {
		reply.JSON(w, http.StatusOK, changed.view())
	}
	return err
}

func (d defender) hasSolution(ctx context.Context) (bool, error) {
	if main := d.record.Main; len(main.Plies) == 0 || slices.ContainsFunc(main.Notes, isIntroduction) {
		return len(main.Plies) > 0, nil
	}
	isTry, err := d.findsFault(ctx)
	return !isTry, err
}

func isIntroduction(note pdn.Note) bool { return strings.HasPrefix(note.Text, ownSolution) }

// introduction says how far a solution can be trusted. Its brackets keep it from being read as a stated task.
func introduction(task problem.Statement, solution problem.Solution) pdn.Note {
	text := ownSolution + " (an estimate: nothing is proven)."
	if verdict := solution.Proven.Text(task.Mover); verdict != "" {
		text = ownSolution + " (proven: " + verdict + ")."
	}
	if solution.Value != task.Value() {
		text += " The play below does not end in the stated result."
	}
	return pdn.Comment(text)
}
