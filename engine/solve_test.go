package engine_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

var (
	soundPositions = flag.Int("positions", 60, "random positions for TestSolveIsSound")
	soundNodes     = flag.Uint64("nodes", 24000, "nodes for each of them")
	soundTables    = flag.String("tables", "", "folder of six-piece tables, to judge positions of five and six pieces")
)

func solvingEngine(t *testing.T, options ...string) *engine.Engine {
	t.Helper()
	e := engine.New()
	t.Cleanup(e.Close)
	options = append([]string{"EndgamePath", "", "Hash", "2"}, options...)
	for i := 0; i < len(options); i += 2 {
		if err := e.SetOption(options[i], options[i+1]); err != nil {
			t.Fatal(err)
		}
	}
	return e
}

func gameFrom(t *testing.T, fen string, moves ...string) *board.Game {
	t.Helper()
	position, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	game := board.NewGame(position)
	for _, m := range moves {
		if err := game.PlayText(m); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func solveGame(t *testing.T, e *engine.Engine, game *board.Game, limits engine.Limits, moves ...board.Move) engine.Result {
	t.Helper()
	result, err := e.Search(t.Context(), engine.Request{Game: game, Limits: limits, Moves: moves, Solve: true})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// verdictTally counts verdicts by kind, and fails the test on a false one.
type verdictTally struct{ whole, half, none int }

func (c *verdictTally) check(t *testing.T, what string, truth, proven, atLeast, atMost board.Value) {
	t.Helper()
	switch {
	case truth == board.Unknown:
		t.Fatalf("%s is beyond the tables", what)
	case proven != board.Unknown && proven != truth, atLeast > truth, atMost != board.Unknown && atMost < truth:
		t.Errorf("%s is a %v, but got %v, at least %v, at most %v", what, truth, proven, atLeast, atMost)
	case proven != board.Unknown:
		c.whole++
	case atLeast != board.Unknown || atMost != board.Unknown:
		c.half++
	default:
		c.none++
	}
}

func TestSolveIsSound(t *testing.T) { checkSolvesAgainstTables(t, "1") }

func TestSolveWithThreadsIsSound(t *testing.T) { checkSolvesAgainstTables(t, "3") }

func checkSolvesAgainstTables(t *testing.T, threads string) {
	most := 5
	if *soundTables != "" {
		most = 6
	}
	tables := endgame.Open(endgame.Config{Dir: *soundTables})
	defer tables.Close()
	truth, random := tables.NewProber(), rand.New(rand.NewPCG(17, 0))
	engines := []*engine.Engine{
		solvingEngine(t, "Threads", threads, "EndgamePieces", "4"),
		solvingEngine(t, "Threads", threads, "EndgamePieces", "4", "MultiPV", "64"),
	}
	var positions, lines verdictTally
	for i := range *soundPositions {
		// Lopsided material would be too easy.
		pieces := max(most-i%2, 5)
		own := uint8(pieces/2 + random.IntN(1+pieces%2))
		other := uint8(pieces) - own
		kings, otherKings := uint8(random.IntN(int(own)+1)), uint8(random.IntN(int(other)+1))
		position := index.Random(index.Split{Kings: kings, Men: own - kings, OtherKings: otherKings, OtherMen: other - otherKings}, random)
		if random.IntN(2) == 0 {
			position = position.Flip()
		}
		result := solveGame(t, engines[i/2%2], board.NewGame(position), engine.Limits{Nodes: *soundNodes})
		positions.check(t, position.String(), truth.Probe(position), result.Proven, result.AtLeast, result.AtMost)
		for _, line := range result.Lines {
			after := position.Play(line.Moves[0])
			lines.check(t, position.String()+" "+line.Moves[0].String(), truth.Probe(after).Opposite(), line.Proven, line.AtLeast, line.AtMost)
			if decisive := line.Proven == board.Win || line.Proven == board.Loss; decisive != (line.Score.Proven() != board.Unknown) {
				t.Errorf("%v: the score %v does not fit the verdict %v", position, line.Score, line.Proven)
			}
		}
		if len(result.Lines) > 0 && result.Proven != board.Unknown && result.Lines[0].Proven != result.Proven {
			t.Errorf("%v is a %v, but its best line is a %v", position, result.Proven, result.Lines[0].Proven)
		}
	}
	t.Logf("positions: %+v; lines: %+v", positions, lines)
	if positions.whole < *soundPositions/3 || lines.half == 0 {
		t.Error("too little was proven to show anything")
	}
}

const drawnSix = "W:W25,26,K32:B14,19,K21"

func TestSolveProvesADrawAndStops(t *testing.T) {
	for _, threads := range []string{"1", "3"} {
		result := solveGame(t, solvingEngine(t, "Threads", threads), gameFrom(t, drawnSix), engine.Limits{MoveTime: time.Hour})
		if result.Proven != board.Draw || result.Claim != board.Draw || result.Score() != 0 || result.Lines[0].Proven != board.Draw {
			t.Errorf("%s threads: got %+v", threads, result)
		}
	}
}

func TestSolveReportsHalfAProof(t *testing.T) {
	const fourthPosition = "W:W30,K31,K32:BK20,21,K22,K23"
	game := gameFrom(t, fourthPosition)
	for _, threads := range []string{"1", "2"} {
		result := solveGame(t, solvingEngine(t, "Threads", threads), game, engine.Limits{Nodes: 100000})
		if result.Proven != board.Unknown || result.AtLeast != board.Unknown || result.AtMost != board.Draw {
			t.Errorf("%s threads: got %+v", threads, result)
		}
		if result.Nodes < 100000 || result.Nodes > 101000 {
			t.Errorf("%s threads: spent %d nodes of 100000", threads, result.Nodes)
		}
		if chances := engine.ChancesOf(game.Position(), result); chances.Win != 0 || chances.Draw == 0 || chances.Loss == 0 {
			t.Errorf("%s threads: chances: %+v", threads, chances)
		}
	}
}

func TestSolveOfOneMoveSaysNothingAgainstTheOthers(t *testing.T) {
	game := gameFrom(t, "W:W19,27,31:B5,12,17")
	throwsAway, err := game.Position().ParseMove("19-15")
	if err != nil {
		t.Fatal(err)
	}
	result := solveGame(t, solvingEngine(t), game, engine.Limits{Nodes: 300000}, throwsAway)
	if result.Best() != throwsAway || result.Proven != board.Unknown || result.AtMost != board.Unknown {
		t.Errorf("got %+v", result)
	}
}

func TestSolveEnds(t *testing.T) {
	for _, threads := range []string{"1", "16"} {
		t.Run(threads+" threads", func(t *testing.T) { checkSolveEnds(t, threads) })
	}
}

func checkSolveEnds(t *testing.T, threads string) {
	e, game := solvingEngine(t, "Threads", threads), board.NewGame(board.Start())
	for _, limits := range []engine.Limits{{Nodes: 1}, {Depth: 6}, {MoveTime: time.Millisecond}} {
		if result := solveGame(t, e, game, limits); result.Best().IsZero() || result.Proven != board.Unknown {
			t.Errorf("%+v: got %+v", limits, result)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	result, err := e.Search(ctx, engine.Request{Game: game, Solve: true, Report: func(engine.Result) { cancel() }})
	if err != nil || result.Best().IsZero() {
		t.Errorf("cancelled: got %+v, %v", result, err)
	}
}
