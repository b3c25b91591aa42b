package calibrate

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/core/odds"
)

const (
	// Positions are taken from quick games with a random move now and then.
	quickNodes, randomOpening, slipEvery = 250, 4, 20
	// Most positions are level or plainly lost, and teach little. One in keepDull of them is kept.
	levelScore, plainScore, keepDull = 12, 130, 10
	shallowNodes, deepNodes          = 130000, 2000000
	// A search is observed each time that its nodes have grown by observeEvery.
	firstObserved, observeEvery = 1000, 3
)

// Case is a position, its value, and what searches of growing length made of it.
type Case struct {
	FEN   string      `json:"fen"`
	Value board.Value `json:"value"`
	// Exact is true if the value is from the tables or published. A search's proof does
	// not count: it finds wins and seldom draws, so such cases would be no fair sample.
	Exact        bool            `json:"exact"`
	Observations []odds.Evidence `json:"observations"`
}

// Gathering says which cases to make.
type Gathering struct {
	Seed                     uint64
	Cases                    int
	FewestPieces, MostPieces int
	// Tables is the folder of the larger tables, which only the judge may use.
	Tables string
	// Nodes is the judge's limit for a move of a play-out.
	Nodes uint64
	// One position in Deep gets a long search.
	Deep int
}

// observe searches long where a fortress and a win look alike, and elsewhere now and then.
func (g Gathering) observe(ctx context.Context, e *engine.Engine, position board.Position, random *rand.Rand) []odds.Evidence {
	if random.IntN(max(g.Deep, 1)) != 0 {
		seen := observe(ctx, e, position, shallowNodes)
		if len(seen) == 0 || !mayBeFortress(seen[len(seen)-1]) {
			return seen
		}
	}
	return observe(ctx, e, position, deepNodes)
}

func mayBeFortress(e odds.Evidence) bool {
	const leastLead, mostLead, mostPieces = 50, 230, 10
	lead := max(e.Score, -e.Score)
	return e.Nodes >= shallowNodes && e.Pieces <= mostPieces && lead >= leastLead && lead < mostLead
}

// Run writes the cases as lines of JSON, each as soon as it is ready.
func (g Gathering) Run(ctx context.Context, w io.Writer) error {
	observer, err := newEngine("")
	if err != nil {
		return err
	}
	defer observer.Close()
	judge, err := newEngine(g.Tables)
	if err != nil {
		return err
	}
	defer judge.Close()
	tables := endgame.Open(endgame.Config{Dir: g.Tables})
	defer tables.Close()
	random := rand.New(rand.NewPCG(g.Seed, 0))
	for made := 0; made < g.Cases && err == nil; err = cmp.Or(err, ctx.Err()) {
		position, found := sample(ctx, observer, random, g.FewestPieces+random.IntN(g.MostPieces-g.FewestPieces+1))
		if !found {
			continue
		}
		c := Case{FEN: position.String(), Observations: g.observe(ctx, observer, position, random)}
		if len(c.Observations) == 0 {
			continue
		}
		if c.Value, c.Exact = playOut(ctx, judge, position, g.Nodes), tables.Covers(position); ctx.Err() == nil {
			err = json.NewEncoder(w).Encode(c)
			made++
		}
	}
	return err
}

func newEngine(tables string) (*engine.Engine, error) {
	options := []analysis.Option{{Name: "EndgamePath", Value: tables}, {Name: "Hash", Value: "8"}}
	engines, err := analysis.Settings{Options: options, Jobs: 1}.NewEngines(os.Stderr)
	if err != nil {
		return nil, err
	}
	return engines[0], nil
}

func analyse(ctx context.Context, e *engine.Engine, game *board.Game, nodes uint64, report func(engine.Result)) engine.Result {
	// Only an invalid request is an error.
	result, _ := e.Search(ctx, engine.Request{Game: game, Limits: engine.Limits{Nodes: nodes}, Analysis: true, Report: report})
	return result
}

// sample plays a quick game, and returns a position of it with so many pieces, if it is worth studying.
func sample(ctx context.Context, e *engine.Engine, random *rand.Rand, pieces int) (board.Position, bool) {
	game, wait := board.NewGame(board.Start()), random.IntN(6)
	for game.Status() == board.InPlay && game.Position().Count() >= pieces && ctx.Err() == nil {
		position, result := game.Position(), analyse(ctx, e, game, quickNodes, nil)
		lead := max(result.Score(), -result.Score())
		if game.Plies() >= randomOpening && position.Count() == pieces && !position.HasCapture() {
			if wait--; wait < 0 {
				return position, lead > levelScore && lead < plainScore || random.IntN(keepDull) == 0
			}
		}
		move := result.Best()
		if moves := position.Moves(); game.Plies() < randomOpening || lead <= levelScore && random.IntN(slipEvery) == 0 {
			move = moves[random.IntN(len(moves))]
		}
		if result.Proven != board.Unknown || game.Play(move) != nil {
			break
		}
	}
	return board.Position{}, false
}

// observe returns what a search shows as it goes, for as long as it has no proof.
func observe(ctx context.Context, e *engine.Engine, position board.Position, nodes uint64) (seen []odds.Evidence) {
	next := uint64(firstObserved)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	note := func(r engine.Result) {
		if r.Proven != board.Unknown {
			stop()
		} else if r.Nodes >= next {
			next = r.Nodes * observeEvery
			seen = append(seen, odds.EvidenceOf(position, int(r.Score()), int(r.Growth), r.Nodes, r.Lines[0].Moves))
		}
	}
	e.NewGame()
	result := analyse(ctx, e, board.NewGame(position), nodes, note)
	if next = 0; ctx.Err() == nil {
		note(result)
	}
	return seen
}
