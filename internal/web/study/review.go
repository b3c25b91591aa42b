package study

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

// reviewProgress is a line of the review's stream. The last has the study.
type reviewProgress struct {
	Done  int   `json:"done"`
	Moves int   `json:"moves"`
	Study *view `json:"study,omitempty"`
}

// review judges the main line and writes the result into the study. Side lines
// and comments may be edited meanwhile.
func (s *Service) review(w http.ResponseWriter, r *http.Request) error {
	found, err := s.studies.owned(r)
	if err != nil {
		return err
	}
	played := found.game.Replay()
	if played.Plies() == 0 {
		return errors.New("there are no moves to review")
	}
	lines, progress := reply.NewStream(w), reviewProgress{Moves: played.Plies()}
	request := review.Request{
		Game:   played,
		Result: found.game.Result(),
		// A tenth keeps a whole game to several seconds at the usual move time.
		Limits: engine.Limits{MoveTime: max(s.config.MoveTime/10, 1)},
		Progress: func(review.Move) {
			progress.Done = min(progress.Done+1, progress.Moves)
			lines.Send(progress)
		},
	}
	var moves []review.Move
	err = s.advise(r, found, limit.Long, func(ctx context.Context, adviser *engine.Engine) (err error) {
		moves, err = review.Game(ctx, adviser, request)
		return err
	})
	if err != nil {
		return lines.Finish(err)
	}
	reviewed, err := s.studies.change(r, func(now *study) error {
		if now.game.Start != found.game.Start || !slices.Equal(now.game.Replay().Moves(), played.Moves()) {
			return errors.New("the main line was changed during the review: ask for it again")
		}
		review.Annotate(now.game, moves, request.Limits)
		return nil
	})
	if err == nil {
		progress.Study = new(reviewed.view())
		lines.Send(progress)
	}
	return lines.Finish(err)
}
