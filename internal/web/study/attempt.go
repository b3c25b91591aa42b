package study

import (
	"context"
	"errors"
	"net/http"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

const maxAttemptBytes = 16 << 10

var errNoProblem = errors.New("the study is not a problem: that takes a set position and a result")

// attempt judges the last of a student's moves and answers it. The study is not
// changed, so a whole class can work at one address.
func (s *Service) attempt(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Moves string `json:"moves"` // both sides', from the start
	}
	if err := reply.ReadJSON(w, r, maxAttemptBytes, &body); err != nil {
		return err
	}
	found, err := s.studies.get(r.PathValue("id"))
	if err != nil {
		return err
	}
	problem, ok := tree.ProblemOf(found.game)
	if !ok {
		return errNoProblem
	}
	played := board.NewGame(found.game.Start)
	if err := pdn.PlayMoves(played, body.Moves); err != nil {
		return err
	}
	var outcome outcome
	if played.Position().Turn() != problem.Solver {
		err = s.advise(r, found, limit.Brief, func(ctx context.Context, adviser *engine.Engine) (err error) {
			outcome, err = defender{problem, found.game, adviser, engine.Limits{MoveTime: s.config.MoveTime}}.answer(ctx, played)
			return err
		})
	}
	if err != nil {
		return err
	}
	answer := struct {
		State state     `json:"state,omitempty"`
		Text  string    `json:"text,omitempty"`
		Tree  tree.View `json:"tree"`
	}{outcome.state, outcome.text, tree.Offer(pdn.NewGame(played))}
	answer.Tree.Task = problem.String()
	reply.JSON(w, http.StatusOK, answer)
	return nil
}
