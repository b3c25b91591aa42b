package prove

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/tt"
)

func openTables(t *testing.T, pieces int) *endgame.Tables {
	tables := endgame.Open(endgame.Config{MaxPieces: pieces})
	t.Cleanup(tables.Close)
	return tables
}

func goalOf(t *testing.T, fen string, side board.Color, value board.Value) Goal {
	t.Helper()
	position, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return Goal{position, side, value}
}

func randomPosition(random *rand.Rand, pieces int) board.Position {
	splits := index.Splits(pieces)
	position := index.Random(splits[random.IntN(len(splits))], random)
	if random.IntN(2) == 0 {
		return position.Flip()
	}
	return position
}

// Every record that says "proven" is checked, not only the goal, and nothing
// is forgotten between positions, so a false one could not hide.
func TestProvesOnlyWhatTheTablesConfirm(t *testing.T) {
	truth := openTables(t, 4).NewProber()
	isTrue := func(g Goal) bool {
		value := truth.Probe(g.Position)
		return g.Side == g.Position.Turn() && value >= g.Value || g.Side != g.Position.Turn() && value.Opposite() >= g.Value
	}
	for name, c := range map[string]struct{ bytes, number int }{"roomy": {2 << 20, 0}, "crowded": {10 << 10, 0}, "another order": {1 << 19, 3}} {
		prover, random := New(tt.New(c.bytes), c.number, c.bytes, openTables(t, 2)), rand.New(rand.NewPCG(1, 2))
		proofs, truths := 0, 0
		for range 40 {
			position := randomPosition(random, 4)
			prover.Begin()
			for _, goal := range []Goal{{position, board.Black, board.Draw}, {position, board.White, board.Draw}, {position, board.Black, board.Win}, {position, board.White, board.Win}} {
				proven := prover.Attempt(goal, 6000, goOn) == Proven
				if proven && !isTrue(goal) {
					t.Fatalf("%s: proved the false %+v", name, goal)
				}
				if proven {
					proofs++
				}
				if isTrue(goal) {
					truths++
				}
			}
			for _, n := range prover.fortress.nodes {
				if goal := (Goal{n.position, board.Black, board.Draw}); n.position.Count() > 0 && knows(prover, goal) && !isTrue(goal) {
					t.Fatalf("%s: believes the false %+v", name, goal)
				}
			}
		}
		if 2*proofs < truths {
			t.Errorf("%s: proved only %d of %d true goals", name, proofs, truths)
		}
	}
}

// With no tables, a draw can only be a set of positions that is never left.
func TestDrawByEndlessRepetition(t *testing.T) {
	prover := New(tt.New(4<<20), 0, 4<<20, nil)
	for _, c := range []struct {
		fen  string
		want bool
	}{
		{"B:WK18:BK1", true},
		{"B:WK14,K18:BK1,K32", true},
		{"B:WK14,K18:BK1", false}, // the double corner holds out long, but not for ever
	} {
		if proven := prover.Attempt(goalOf(t, c.fen, board.Black, board.Draw), 400000, goOn) == Proven; proven != c.want {
			t.Errorf("%s: proven is %v", c.fen, proven)
		}
	}
}

func TestWinningLineIsLegalAndEndsWon(t *testing.T) {
	goal := goalOf(t, "W:W19,27,31:B5,12,17", board.White, board.Win)
	tables := openTables(t, 3)
	prover := New(tt.New(1<<20), 0, 0, tables)
	if prover.Attempt(goal, 100000, goOn) != Proven {
		t.Fatal("not proven")
	}
	game := board.NewGame(goal.Position)
	for _, m := range prover.Line(goal) {
		if err := game.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	truth, want := openTables(t, 5).NewProber(), board.Win
	if game.Position().Turn() != goal.Side {
		want = board.Loss
	}
	if got := truth.Probe(game.Position()); got != want {
		t.Errorf("%v ends in a %v", game.Moves(), got)
	}
}

func TestKeepsToItsLimits(t *testing.T) {
	goal, prover := Goal{board.Start(), board.Black, board.Draw}, New(tt.New(32<<10), 0, 32<<10, nil)
	var spent uint64
	count := func(nodes, _ uint64) uint64 { spent += nodes; return 1000 }
	if outcome := prover.Attempt(goal, 50000, count); outcome != Unfinished || spent < 50000 || spent > 50500 {
		t.Errorf("outcome %v, with %d nodes of 50000", outcome, spent)
	}
	if most := (32<<10)/nodeBytes + headroom; cap(prover.fortress.nodes) > most {
		t.Errorf("the graph has grown to %d nodes", cap(prover.fortress.nodes))
	}
	spent = 0
	if prover.Attempt(goal, 1<<60, func(nodes, _ uint64) uint64 { spent += nodes; return 0 }); spent > 1000 {
		t.Errorf("spent %d nodes after the end", spent)
	}
}

func TestGivesUpWhatTheTablesRefute(t *testing.T) {
	goal := goalOf(t, "B:WK18:BK1", board.Black, board.Win)
	if outcome := New(tt.New(1<<10), 0, 0, openTables(t, 2)).Attempt(goal, 1<<60, goOn); outcome != Hopeless {
		t.Errorf("the outcome is %v", outcome)
	}
}

func goOn(_, _ uint64) uint64 { return 1000 }

func knows(p *Prover, goal Goal) bool {
	_, proven := p.Knows(goal)
	return proven
}

func TestCanonicalKeepsThePlay(t *testing.T) {
	successors := func(p board.Position) (keys []uint64) {
		for _, m := range p.Moves() {
			keys = append(keys, canonical(p.Play(m)).Hash())
		}
		slices.Sort(keys)
		return keys
	}
	random, changed := rand.New(rand.NewPCG(3, 4)), 0
	for range 2000 {
		p := index.Random(index.Split{Kings: 4, OtherKings: 4}, random)
		if !slices.Equal(successors(p), successors(canonical(p))) {
			t.Fatalf("%v and %v have different moves", p, canonical(p))
		}
		if canonical(p) != p {
			changed++
		}
	}
	if changed < 1400 {
		t.Errorf("only %d positions were changed, where three in four have a greater image", changed)
	}
}
