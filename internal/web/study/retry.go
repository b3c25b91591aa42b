package study

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

var errNoMistake = errors.New("the review marks no mistake at that move: if the study was changed in another window, reload the page")

// retry judges a move that is tried in place of one of the game's mistakes. The study is not changed.
func (s *Service) retry(w http.ResponseWriter, r *http.Request) error {
	found, played, err := s.readAttempt(w, r)
	if err != nil {
		return err
	}
	mistake, ok := mistakeReplacedIn(played, found.game)
	if !ok {
		return errNoMistake
	}
	try := lastMove(played)
	before := played.Clone()
	before.Undo()
	var judged review.Move
	err = s.advise(r, found, limit.Brief, func(ctx context.Context, adviser *engine.Engine) (err error) {
		// Up to three such searches, each five times as long as the review's.
		judged, err = review.Try(ctx, adviser, before, try, engine.Limits{MoveTime: max(s.config.MoveTime/2, 1)})
		return err
	})
	if err != nil {
		return err
	}
	verdict := mistake.verdictOn(judged)
	if verdict.state != holds {
		for _, m := range judged.Refutation.Moves {
			if err := played.Play(m); err != nil {
				return err
			}
		}
	}
	reply.JSON(w, http.StatusOK, verdict.about(played))
	return nil
}

// markedMove is a mistake of the game, and what its review says.
type markedMove struct {
	move board.Move
	review.Note
}

// mistakeReplacedIn returns the game's own move in place of the last one played, if that was a mistake.
func mistakeReplacedIn(played *board.Game, game *pdn.Game) (markedMove, bool) {
	ply, plies := played.Plies()-1, game.Main.Plies
	if ply < 0 || ply >= len(plies) || !slices.EqualFunc(played.Moves()[:ply], plies[:ply], isPly) {
		return markedMove{}, false
	}
	for _, comment := range pdn.Comments(plies[ply].Notes) {
		if note, ok := review.ParseNote(comment); ok && review.IsMistake(note.Mark) {
			return markedMove{plies[ply].Move, note}, true
		}
	}
	return markedMove{}, false
}

// verdictOn never names the better move. The review has the last word on the two
// moves that it compared, since it may have looked far deeper at them.
func (m markedMove) verdictOn(try review.Move) outcome {
	move, mover := try.Played.Moves[0], try.Position.Turn()
	switch chances := try.Played.Chances; {
	case move == m.move:
		return outcome{failed, fmt.Sprintf("%v is the move of the game. %s", move, whyItFails(try))}
	case move.String() == m.Better:
		return outcome{holds, fmt.Sprintf("Yes, %v is the move that Kelso prefers.", move)}
	case try.Mark == review.Dubious:
		return outcome{doubtful, fmt.Sprintf("%v is dubious: there is better. %s", move, whyItFails(try))}
	case !try.Holds():
		return outcome{failed, fmt.Sprintf("%v fails. %s", move, whyItFails(try))}
	case chances.Win > likelyChance:
		return outcome{holds, fmt.Sprintf("Yes, %v keeps %v's winning chances.", move, mover)}
	case chances.Loss > likelyChance:
		return outcome{holds, fmt.Sprintf("%v is as good as any move, though %v is in trouble after it.", move, mover)}
	}
	return outcome{holds, fmt.Sprintf("Yes, %v holds.", move)}
}

// whyItFails gives the review's sentence, or else the reply and how the chances have moved.
func whyItFails(try review.Move) string {
	if try.Refutation.Reason != "" || len(try.Refutation.Moves) == 0 {
		return try.Refutation.Reason
	}
	mover, best, left := try.Position.Turn(), try.Best.Chances, try.Played.Chances
	reply := fmt.Sprintf("%v answers %v", mover.Other(), try.Refutation.Moves[0])
	if best.Win-left.Win > left.Loss-best.Loss {
		return fmt.Sprintf("%s, and %v's chance of winning falls from %s to %s.", reply, mover, percent(best.Win), percent(left.Win))
	}
	return fmt.Sprintf("%s, and %v's chance of losing rises from %s to %s.", reply, mover, percent(best.Loss), percent(left.Loss))
}

// percent never rounds an estimate to a certainty.
func percent(chance float64) string {
	if chance > 0 && chance < 1 {
		chance = min(max(chance, 0.01), 0.99)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}
