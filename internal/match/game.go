package match

import (
	"fmt"
	"strconv"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// playedGame is a game with all that is known about it.
type playedGame struct {
	record.Result
	fixture fixture
	game    *board.Game
	replies []client.Reply // for the moves after the opening
}

// pdn returns the game as it is recorded.
func (g playedGame) pdn(config *Config) *pdn.Game {
	black, white := config.Engines[g.fixture.engines[0]], config.Engines[g.fixture.engines[1]]
	game := g.PDN(g.game, timeControl(black.Limit), timeControl(white.Limit))
	for i, reply := range g.replies {
		game.Main.Plies[len(g.fixture.opening.Moves)+i].Notes = []pdn.Note{pdn.Comment(describeReply(reply))}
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

// timeControl writes a clock as PDN does, in seconds, and "-" for none.
func timeControl(limit client.Limit) string {
	if !limit.HasClock() {
		return "-"
	}
	clock := limit.Clock
	text := strconv.FormatFloat(clock.Base.Seconds(), 'f', -1, 64)
	if clock.Moves > 0 {
		text = fmt.Sprint(clock.Moves, "/", text)
	}
	if clock.Increment > 0 {
		text += "+" + strconv.FormatFloat(clock.Increment.Seconds(), 'f', -1, 64)
	}
	return text
}
