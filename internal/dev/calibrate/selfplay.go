package calibrate

import (
	"context"
	"math/rand/v2"
	"os"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

// Balanced openings alone would give almost nothing but draws, so each game
// begins with some random moves, and some have one more later on.
const (
	fewestRandomPlies = 3
	mostRandomPlies   = 8
	latestSlip        = 80
)

// Past so many king steps in a row a game gives no samples, or the few that
// shuffle for long would outweigh the rest. If it is level there, it is drawn.
const lastQuietPly, levelScore = 8, 3

// sample is a position that the search could not prove, and how its game ended for the mover.
type sample struct {
	situation
	mover   board.Color
	outcome board.Value
}

type situation struct{ score, pieces int }

func selfPlay(ctx context.Context, games int, nodes uint64) ([][]sample, error) {
	embeddedTablesOnly := []analysis.Option{{Name: "EndgamePath"}}
	settings := analysis.Settings{Limits: engine.Limits{Nodes: nodes}, Options: embeddedTablesOnly}
	engines, err := settings.NewEngines(os.Stderr)
	if err != nil {
		return nil, err
	}
	defer engines.Close()
	bar := progress.New(os.Stderr, "self-play", int64(games))
	defer bar.Close()

	played := make([][]sample, games)
	var group errgroup.Group
	for first, player := range engines {
		group.Go(func() (err error) {
			for i := first; i < games && err == nil; i += len(engines) {
				played[i], err = playGame(ctx, player, settings.Limits, rand.New(rand.NewPCG(uint64(i), 0)))
				bar.Add(1)
			}
			return err
		})
	}
	return played, group.Wait()
}

func playGame(ctx context.Context, player *engine.Engine, limits engine.Limits, random *rand.Rand) ([]sample, error) {
	player.NewGame()
	game := board.NewGame(board.Start())
	opening, slip := fewestRandomPlies+random.IntN(mostRandomPlies-fewestRandomPlies+1), random.IntN(2*latestSlip)
	var samples []sample
	for game.Status() == board.InPlay {
		position := game.Position()
		moves := position.Moves()
		move := moves[random.IntN(len(moves))]
		if game.Plies() < opening || game.Plies() == slip && slip < latestSlip {
			samples = nil // their outcome would be the random move's doing
		} else {
			result, err := player.Search(ctx, engine.Request{Game: game, Limits: limits, Analysis: true})
			if err != nil || result.Proven != board.Unknown {
				return label(samples, position.Turn(), result.Proven), err
			}
			if score := int(result.Score()); game.QuietPlies() <= lastQuietPly {
				samples = append(samples, sample{situation: situation{score, position.Count()}, mover: position.Turn()})
			} else if max(score, -score) <= levelScore {
				return label(samples, position.Turn(), board.Draw), nil
			}
			move = result.Best()
		}
		if err := game.Play(move); err != nil {
			return nil, err
		}
	}
	if game.Status().IsDraw() {
		return label(samples, board.Black, board.Draw), nil
	}
	return label(samples, game.Position().Turn(), board.Loss), nil
}

// label gives each sample its mover's outcome, from that of one side.
func label(samples []sample, side board.Color, outcome board.Value) []sample {
	for i := range samples {
		if samples[i].outcome = outcome; samples[i].mover != side {
			samples[i].outcome = outcome.Opposite()
		}
	}
	return samples
}
