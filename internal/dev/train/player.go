package train

import (
	"context"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

const (
	// A game is cut short when its result is no longer in doubt. One in
	// playOutOdds goes on to wonScore, to teach how a won game is finished.
	winningScore, wonScore = 100, 227
	wonPlies, playOutOdds  = 4, 6
	drawnScore, drawnPlies = 5, 10

	// Beyond this many quiet plies the 40-move rule bends the score, which a
	// position alone cannot show.
	lastQuietPly = 16

	// sequelDecay is how much a score counts in a sequel, against the one before.
	sequelDecay = 0.92
)

// player plays both sides of training games.
type player struct {
	searcher *search.Searcher
	nodes    uint64
	tables   *endgame.Tables
	prober   *endgame.Prober
	// endingPieces is the most pieces with which a game starts, or 0 for whole games.
	endingPieces int
	// undecided holds the positions of the last game from which the next may branch.
	undecided []board.Position
}

func newPlayer(run SelfPlay) *player {
	table := tt.New(int(min(64*run.Nodes, 16<<20)))
	return &player{
		searcher: search.New(table), nodes: run.Nodes,
		tables: run.Tables, prober: run.Tables.NewProber(), endingPieces: run.EndingPieces,
	}
}

// restart forgets all earlier searches, and takes other constants.
func (p *player) restart(set tuning.Set) {
	p.searcher.Reset()
	p.searcher.Tune(set)
}

func (p *player) think(ctx context.Context, game *board.Game) search.Result {
	request := search.Request{Game: game, Limits: search.Limits{Nodes: p.nodes}}
	// Tables that know every move would rank them by distance, which can take as long as many games.
	if position := game.Position(); position.Count() > p.tables.MaxPieces() && !position.HasCapture() {
		request.Tables = p.tables
	}
	return p.searcher.Search(ctx, request)
}

// known returns Black's value of a position, if it is in the tables.
func (p *player) known(position board.Position) board.Value {
	return seenByBlack(position.Turn(), p.prober.Probe(position))
}

// appendGame plays one game, and appends the positions with no capture pending:
// the search asks the network about no others.
func (p *player) appendGame(ctx context.Context, samples []sample, random *rand.Rand) []sample {
	p.searcher.Reset()
	game, samples := p.start(ctx, samples, random)
	p.undecided = p.undecided[:0]
	first := len(samples)
	var movers []board.Color
	referee := referee{decisive: winningScore}
	if random.IntN(playOutOdds) == 0 {
		referee.decisive = wonScore
	}
	forBlack := board.Unknown
	for forBlack == board.Unknown && ctx.Err() == nil {
		position := game.Position()
		if forBlack = p.known(position); forBlack != board.Unknown {
			break
		}
		if only := position.Moves(); len(only) == 1 && position.HasCapture() {
			mustPlay(game, only[0])
			continue
		}
		result := p.think(ctx, game)
		if result.Best().IsZero() || game.Status().IsDraw() {
			forBlack = seenByBlack(position.Turn(), result.Claim)
			break
		}
		if !position.HasCapture() && game.QuietPlies() <= lastQuietPly {
			samples = append(samples, newSample(position, int(result.Score())))
			movers = append(movers, position.Turn())
			if lead(result) <= undecidedScore && position.Count() > p.tables.MaxPieces() {
				p.undecided = append(p.undecided, position)
			}
		}
		forBlack = seenByBlack(position.Turn(), referee.judge(result))
		mustPlay(game, result.Best())
	}
	recordSequels(samples[first:], movers, forBlack)
	return samples
}

// recordSequels gives each sample of a game a mean of the later scores and the
// result, the nearest counting most. This is the return of TD(λ): it sees what
// the search could not, without the noise of every later mistake.
func recordSequels(game []sample, movers []board.Color, forBlack board.Value) {
	sequel, owner := points(forBlack), board.Black
	for i := len(game) - 1; i >= 0; i-- {
		if movers[i] != owner {
			sequel, owner = 1-sequel, movers[i]
		}
		game[i].sequel = uint16(wholePoint * sequel)
		sequel += (1 - sequelDecay) * (expectation(float32(game[i].score)) - sequel)
	}
}

// seenByBlack turns owner's value into Black's.
func seenByBlack(owner board.Color, value board.Value) board.Value {
	if owner == board.Black {
		return value
	}
	return value.Opposite()
}

// mustPlay plays a move that came from the game's own position.
func mustPlay(game *board.Game, m board.Move) {
	if err := game.Play(m); err != nil {
		panic(err)
	}
}

// referee counts the plies for which the score has been decisive, or level.
type referee struct {
	decisive   search.Score
	won, drawn int
}

// lead returns the size of the score, whichever side it favours.
func lead(result search.Result) search.Score { return max(result.Score(), -result.Score()) }

// judge returns the mover's result once it is beyond doubt, and until then Unknown.
func (r *referee) judge(result search.Result) board.Value {
	r.won, r.drawn = r.won+1, r.drawn+1
	if lead(result) < r.decisive {
		r.won = 0
	}
	if lead(result) > drawnScore {
		r.drawn = 0
	}
	switch {
	case result.Proven != board.Unknown:
		return result.Proven
	case r.won >= wonPlies && result.Score() > 0:
		return board.Win
	case r.won >= wonPlies:
		return board.Loss
	case r.drawn >= drawnPlies:
		return board.Draw
	}
	return board.Unknown
}
