package search

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

func openTables(t *testing.T, pieces int) *endgame.Tables {
	tables := endgame.Open(endgame.Config{MaxPieces: pieces})
	t.Cleanup(tables.Close)
	return tables
}

func TestTableWinsAreConvertedByTheShortestSearch(t *testing.T) {
	tables := openTables(t, 5)
	for _, fen := range []string{"B:W30,32:B1,23", "B:WK5,K32:BK2,K3,K4", twoKingsAgainstOne} {
		game, s := testgames.Game(t, fen, ""), newSearcher()
		for game.Status() == board.InPlay {
			result := run(t, s, Request{Game: game, Limits: Limits{Nodes: 200}, Tables: tables})
			want := board.Win
			if game.Position().Turn() == board.White {
				want = board.Loss
			}
			if result.Claim != want || !result.Score().isDecisive() {
				t.Fatalf("%v: %v, claim %v", game.Position(), result.Score(), result.Claim)
			}
			if err := game.Play(result.Best()); err != nil {
				t.Fatal(err)
			}
		}
		if game.Status() != board.NoMoves || game.Position().Turn() != board.White {
			t.Errorf("%s ended in %v by %v", fen, game.Position(), game.Status())
		}
	}
}

func TestAWinThatDoesNotFitIsProvenButNotClaimed(t *testing.T) {
	game := testgames.Game(t, twoKingsAgainstOne, strings.Repeat(shuffle, 18)+"2-7 32-27")
	result := run(t, newSearcher(), Request{Game: game, Limits: Limits{Depth: 4}, Tables: openTables(t, 5)})
	if result.Proven != board.Win || result.Claim != board.Draw || result.Score() != 0 {
		t.Errorf("%v, proven %v, claim %v", result.Score(), result.Proven, result.Claim)
	}
	result = run(t, newSearcher(), Request{Game: game, Limits: Limits{Depth: 4}, Tables: openTables(t, 5), Analysis: true})
	if result.Score().Proven() != board.Win || result.Claim != board.Draw {
		t.Errorf("analysis gives %v, claim %v", result.Score(), result.Claim)
	}
}

func TestLoserInTheTablesTakesADrawByRule(t *testing.T) {
	game := testgames.Game(t, twoKingsAgainstOne, shuffle+"1-5 32-28 5-1")
	result := run(t, newSearcher(), Request{Game: game, Limits: Limits{Depth: 4}, Tables: openTables(t, 5)})
	if result.Best().String() != "28-32" || result.Score() != 0 || result.Proven != board.Draw || result.Claim != board.Draw {
		t.Errorf("%v, %v, claim %v", result.Best(), result.Score(), result.Claim)
	}
}

// With three-piece tables the search must prove what five-piece tables simply know.
func TestResultsAgreeWithLargerTables(t *testing.T) {
	small, large := openTables(t, 3), openTables(t, 5)
	truth, s, exactSearcher, proofs := large.NewProber(), newSearcher(), newSearcher(), 0
	for _, p := range testgames.RandomPositions(5, 12000) {
		if p.Count() < 4 || p.Count() > 5 {
			continue
		}
		game := board.NewGame(p)
		if proven := run(t, s, Request{Game: game, Limits: Limits{Nodes: 2000}, Tables: small}).Proven; proven != board.Unknown {
			if proofs++; proven != truth.Probe(p) {
				t.Fatalf("%v is proven a %v, but is a %v", p, proven, truth.Probe(p))
			}
		}
		result := run(t, exactSearcher, Request{Game: game, Limits: Limits{Depth: 3}, Tables: large, Lines: 64})
		for _, line := range result.Lines {
			value := truth.Probe(p.Play(line.Moves[0])).Opposite()
			if (value == board.Win) != (line.Score >= decisive) || (value == board.Draw) != (line.Score == 0) {
				t.Fatalf("%v: %v is a %v, but scores %v", p, line.Moves[0], value, line.Score)
			}
			later := p
			for _, m := range line.Moves {
				if later, value = later.Play(m), value.Opposite(); truth.Probe(later) != value {
					t.Fatalf("%v: the line %v changes the result at %v", p, line.Moves, m)
				}
			}
		}
		if result.Proven != truth.Probe(p) || truth.Probe(p.Play(result.Best())).Opposite() != result.Proven {
			t.Fatalf("%v: %v, proven %v", p, result.Best(), result.Proven)
		}
	}
	if proofs < 50 {
		t.Errorf("only %d proofs were checked", proofs)
	}
}

func TestLineGoesOnIntoTheTables(t *testing.T) {
	// White's second sacrifice comes after the tables have judged the position.
	game := testgames.Game(t, "W:W19,27,31:B5,12,17", "")
	result := run(t, newSearcher(), Request{Game: game, Solve: true, Tables: openTables(t, 5)})
	if line := fmt.Sprint(result.Lines[0].Moves); !strings.HasPrefix(line, "[19-16 12x19 27-23 19x26 31x22x13") {
		t.Errorf("the line is %s", line)
	}
}

func TestDrawnPositionsLeaveWaysToGoWrong(t *testing.T) {
	tables := openTables(t, 5)
	prober, s, choices := tables.NewProber(), newSearcher(), 0
	setsTrap := func(p board.Position) bool {
		for _, reply := range p.Moves() {
			if prober.Probe(p) == board.Draw && prober.Probe(p.Play(reply)) == board.Win {
				return true
			}
		}
		return false
	}
	for _, p := range testgames.RandomPositions(6, 30000) {
		if prober.Probe(p) != board.Draw {
			continue
		}
		best := run(t, s, Request{Game: board.NewGame(p), Limits: Limits{Depth: 2}, Tables: tables}).Best()
		for _, m := range p.Moves() {
			if setsTrap(p.Play(m)) {
				if choices++; !setsTrap(p.Play(best)) {
					t.Fatalf("%v: %v leaves no losing reply, but %v does", p, best, m)
				}
			}
		}
	}
	if choices < 20 {
		t.Errorf("only %d traps were on offer", choices)
	}
}
