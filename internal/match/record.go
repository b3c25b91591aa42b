package match

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const (
	event        = "Kelso match"
	effortFormat = "moves=%d microseconds=%d nodes=%d"
)

var (
	sides   = [...]board.Color{board.Black, board.White}
	results = map[board.Value]pdn.Result{board.Win: pdn.BlackWins, board.Loss: pdn.WhiteWins, board.Draw: pdn.Drawn}
)

func resultText(outcome board.Value) string { return results[outcome].String() }

// pdn returns the game as it is recorded. All that [readResult] needs is in
// the tags, so a record still counts after its comments have been edited.
func (r record) pdn(config *Config) *pdn.Game {
	game := pdn.NewGame(r.game)
	game.SetTag("Event", event)
	game.SetTag("Date", time.Now().Format("2006.01.02"))
	game.SetTag("Round", strconv.Itoa(r.Number))
	game.SetTag("Black", r.Names[board.Black])
	game.SetTag("White", r.Names[board.White])
	game.SetResult(results[r.Outcome])
	game.SetTag("Termination", string(r.Ending))
	if r.Detail != "" {
		game.SetTag("TerminationDetail", r.Detail)
	}
	setOpeningTags(game, r.opening.Number, r.title)
	setTimeControlTags(game, config.Engines[r.fixture.engines[0]].Limit, config.Engines[r.fixture.engines[1]].Limit)
	for _, side := range sides {
		effort := r.Effort[side]
		r.entrants[side].setTags(game, side)
		game.SetTag(side.String()+"Effort", fmt.Sprintf(effortFormat, effort.Moves, effort.Time.Microseconds(), effort.Nodes))
	}
	game.SetTag("MatchID", r.identity.String())
	for i, reply := range r.replies {
		game.Main.Plies[len(r.fixture.opening.Moves)+i].Notes = []pdn.Note{pdn.Comment(describeReply(reply))}
	}
	return game
}

// describeReply writes "+0.12/15 0.103s": the mover's score in men, the depth
// and the time, as chess tools do.
func describeReply(reply client.Reply) string {
	elapsed := fmt.Sprintf("%.3fs", reply.Elapsed.Seconds())
	switch score := reply.Score; {
	case !score.Known:
		return elapsed
	case !score.Mate:
		return fmt.Sprintf("%+.2f/%d %s", float64(score.Value)/100, reply.Depth, elapsed)
	case score.Value > 0:
		return fmt.Sprintf("+M%d/%d %s", score.Value, reply.Depth, elapsed)
	default:
		return fmt.Sprintf("-M%d/%d %s", -score.Value, reply.Depth, elapsed)
	}
}

// readResult takes the result from a record. A game that another program
// recorded has no number or identity.
func readResult(game *pdn.Game) (Result, error) {
	result := Result{
		// Kelso 0.1.0 kept characters in a name that are now written otherwise.
		Names:  [2]string{pdn.TagValue(game.Player(board.Black)), pdn.TagValue(game.Player(board.White))},
		Ending: cmp.Or(Ending(game.Tag("Termination")), endUnrecorded),
		Detail: game.Tag("TerminationDetail"),
		Plies:  len(game.Main.Plies),

		entrants: [2]entrant{readEntrant(game, board.Black), readEntrant(game, board.White)},
	}
	for outcome, written := range results {
		if game.Result() == written {
			result.Outcome = outcome
		}
	}
	switch {
	case result.Outcome == board.Unknown:
		return Result{}, errors.New("it has no result")
	case result.Names[0] == "" || result.Names[1] == "" || result.Names[0] == result.Names[1]:
		return Result{}, errors.New("it does not name two different players")
	case game.Tag("MatchID") == "" && game.Tag("Event") != event:
		result.opening = presumedOpening(game)
		return result, nil
	case !game.Terminated:
		return Result{}, errors.New("it is cut short")
	}
	err := result.readOwnTags(game)
	return result, err
}

func (r *Result) readOwnTags(game *pdn.Game) (err error) {
	if r.identity, err = parseIdentity(game.Tag("MatchID")); err != nil {
		return err
	}
	if r.Number, err = strconv.Atoi(game.Tag("Round")); err != nil || r.Number < 1 {
		return fmt.Errorf("its Round %q is not the number of a game", excerpt.Of(game.Tag("Round")))
	}
	for _, side := range sides {
		effort, name := &r.Effort[side], side.String()+"Effort"
		if _, err := fmt.Sscanf(game.Tag(name), effortFormat, &effort.Moves, &effort.Time, &effort.Nodes); err != nil || effort.Moves < 0 || effort.Time < 0 {
			return fmt.Errorf("its %s tag is damaged", name)
		}
		effort.Time *= time.Microsecond
	}
	r.opening = openingOf(game, r.Plies-r.Effort[0].Moves-r.Effort[1].Moves)
	r.opening.Number, _ = strconv.Atoi(game.Tag("Opening"))
	return nil
}
