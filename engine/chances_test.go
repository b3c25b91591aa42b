package engine_test

import (
	"math"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

func chancesAt(position board.Position, score engine.Score, proven board.Value) engine.Chances {
	return engine.ChancesOf(position, engine.Result{Lines: []engine.Line{{Score: score}}, Nodes: 100000, Proven: proven})
}

func TestChancesOfEstimates(t *testing.T) {
	for _, fen := range []string{"B:W21-32:B1-12", "B:W27-32:B1-6", "B:W31,32:B1-3", "B:W32:B1"} {
		position, err := board.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		previous := 0.0
		for score := engine.Score(-5000); score <= 5000; score += 5 {
			c := chancesAt(position, score, board.Unknown)
			if math.Abs(c.Win+c.Draw+c.Loss-1) > 1e-9 || min(c.Win, c.Draw, c.Loss) < 0 || max(c.Win, c.Draw, c.Loss) >= 1 {
				t.Fatalf("%s at %d: %+v are not the chances of an open question", fen, score, c)
			}
			if mirror := chancesAt(position, -score, board.Unknown); mirror.Opposite() != c {
				t.Fatalf("%s at %d: %+v, but the opponent sees %+v", fen, score, c, mirror)
			}
			if c.Expected() < previous-0.001 { // rounding aside
				t.Fatalf("%s: the expected result falls at %d", fen, score)
			}
			previous = c.Expected()
		}
	}
}

func TestLevelIsDrawnAndThreeMenWin(t *testing.T) {
	if c := chancesAt(board.Start(), 0, board.Unknown); c.Draw < 0.5 {
		t.Errorf("level: %+v", c)
	}
	if c := chancesAt(board.Start(), 300, board.Unknown); c.Win < 0.9 {
		t.Errorf("three men ahead: %+v", c)
	}
}

func TestProofsAreCertain(t *testing.T) {
	for _, c := range []struct {
		score  engine.Score
		proven board.Value
		want   engine.Chances
	}{
		{0, board.Draw, engine.Chances{Draw: 1}},
		{0, board.Win, engine.Chances{Win: 1}},
		{19990, board.Unknown, engine.Chances{Win: 1}},
		{-19990, board.Unknown, engine.Chances{Loss: 1}},
	} {
		if got := chancesAt(board.Start(), c.score, c.proven); got != c.want {
			t.Errorf("score %d, proven %v: got %+v", c.score, c.proven, got)
		}
	}
}
