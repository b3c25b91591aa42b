package study

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

const maxAttemptBytes = 64 << 10 // the longest study's main line fits

var errNoProblem = errors.New("the study is not a problem: that takes a set position and a result")

// attempt judges the last of a student's moves and answers it. The study is not
// changed, so a whole class can work at one address.
func (s *Service) attempt(w http.ResponseWriter, r *http.Request) error {
	found, played, err := s.readAttempt(w, r)
	if err != nil {
		return err
	}
	problem, ok := tree.ProblemOf(found.game)
	if !ok {
		return errNoProblem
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
	answer := outcome.about(played)
	answer.Tree.Task = problem.String()
	reply.JSON(w, http.StatusOK, answer)
	return nil
}

// readAttempt returns the study that a request names, and the moves in its body, played from that study's start.
func (s *Service) readAttempt(w http.ResponseWriter, r *http.Request) (*study, *board.Game, error) {
	var body struct {
		Moves string `json:"moves"` // both sides'
	}
	if err := reply.ReadJSON(w, r, maxAttemptBytes, &body); err != nil {
		return nil, nil, err
	}
	found, err := s.studies.get(r.PathValue("id"))
	if err != nil {
		return nil, nil, err
	}
	played := board.NewGame(found.game.Start)
	return found, played, pdn.PlayMoves(played, body.Moves)
}

// attemptView is the answer to a student's move.
type attemptView struct {
	State state     `json:"state,omitempty"`
	Text  string    `json:"text,omitempty"`
	Tree  tree.View `json:"tree"`
}

func (o outcome) about(played *board.Game) attemptView {
	return attemptView{o.state, strings.TrimSpace(o.text), tree.Offer(pdn.NewGame(played))}
}
