package driver_test

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/search"
)

func newScheduler() *solve.Scheduler { return solve.New(solve.Divide(1<<20, false)) }

func TestWinsAreNotShuffledAway(t *testing.T) {
	all := endgame.Open(endgame.Config{})
	defer all.Close()
	for name, tamper := range map[string]tampering{"whole": honest, "with gaps": sometimes(4, always(driver.Unknown))} {
		tables := [2]*endgame.Tables{beyond(t, 3, standIn(t, tamper)), all}
		for _, fen := range []string{"B:WK10,K11:BK2,K17,K24", "B:WK6,K8:B5,K7,K24"} {
			game, players := board.NewGame(parse(t, fen)), [2]*solve.Scheduler{newScheduler(), newScheduler()}
			for game.Status() == board.InPlay {
				side := game.Plies() % 2
				job := search.Request{Game: game, Tables: tables[side], Limits: search.Limits{Nodes: [2]uint64{2000, 200}[side]}}
				if err := game.Play(players[side].Search(t.Context(), job).Best()); err != nil {
					t.Fatal(err)
				}
			}
			if game.Status() != board.NoMoves || game.Position().Turn() != board.White {
				t.Errorf("%s: %s ended in %v after %v", name, fen, game.Status(), game.Moves())
			}
		}
	}
}

func TestSearchesProveNoMoreThanTheSourceSays(t *testing.T) {
	truth, positions := embedded(t), sample(2)
	fivePieces := func(p board.Position) bool { return p.Count() == 5 && p.Kings() != 0 }
	for name, tamper := range map[string]tampering{
		"halved": halve, "gaps": sometimes(2, always(driver.Unknown)), "missing": where(fivePieces, driver.Unavailable),
	} {
		tables, scheduler, proofs := beyond(t, 2, standIn(t, tamper)), newScheduler(), 0
		for _, p := range positions[len(positions)-60:] {
			result := scheduler.Search(t.Context(), search.Request{Game: board.NewGame(p), Tables: tables, Lines: 3, Limits: search.Limits{Nodes: 300}})
			if want := truth.Probe(p); solve.BoundsOf(result).Excludes(want) || result.Claim != board.Unknown && result.Claim != want {
				t.Errorf("%s: %v is a %v, but got %+v", name, p, want, result)
			}
			for _, line := range result.Lines {
				if want := truth.Probe(p.Play(line.Moves[0])).Opposite(); solve.BoundsOfLine(line).Excludes(want) {
					t.Errorf("%s: %v in %v is a %v, but got %+v", name, line.Moves[0], p, want, line)
				}
			}
			if result.Proven != board.Unknown {
				proofs++
			}
		}
		if proofs == 0 {
			t.Errorf("%s: nothing was proven", name)
		}
	}
}

func TestTheProverUsesValuesOfTheSource(t *testing.T) {
	job := search.Request{Game: board.NewGame(parse(t, "W:W25,26,K32:B14,19,K21")), Solve: true, Limits: search.Limits{Nodes: 20_000}}
	for pieces, proves := range map[int]bool{2: false, 5: true} {
		source := standIn(t, honest)
		source.Pieces = pieces
		job.Tables = beyond(t, 2, source)
		if got := solve.BoundsOf(solve.New(solve.Divide(1<<20, true)).Search(t.Context(), job)); (got != solve.Bounds{}) != proves || got.Excludes(board.Draw) {
			t.Errorf("with %d pieces: got %+v", pieces, got)
		}
	}
}

func TestTheProverWorksWithinAGap(t *testing.T) {
	root := parse(t, "B:WK28,K32:BK1,K5")
	tables := beyond(t, 2, standIn(t, where(func(p board.Position) bool {
		return p.Count() == root.Count() && p.Pieces(board.White) == root.Pieces(board.White)
	}, driver.Unavailable)))
	job := search.Request{Game: board.NewGame(root), Tables: tables, Solve: true, Limits: search.Limits{Nodes: 20_000}}
	if got := solve.New(solve.Divide(1<<20, true)).Search(t.Context(), job); got.Proven != board.Draw || tables.NewProber().Probe(root) != board.Unknown {
		t.Errorf("got %+v", got)
	}
}

// A value says nothing of how long a win takes, nor of the positions that it needs.
func TestClaimsHeedTheGamesHistory(t *testing.T) {
	const start, shuffle = "B:WK28,K32:BK1,K2,K3", "1-5 28-24 5-1 24-28 "
	root := parse(t, start)
	hideFirstPly := where(func(p board.Position) bool {
		return p.Turn() == board.White && p.Pieces(board.White) == root.Pieces(board.White)
	}, driver.Unavailable)
	for name, test := range map[string]struct {
		moves  string
		tamper tampering
		proven board.Value
	}{
		"a fresh game":                   {"", honest, board.Win},
		"after a repetition":             {shuffle, honest, board.Unknown},
		"values further on":              {"", hideFirstPly, board.Win},
		"further on, after a repetition": {shuffle, hideFirstPly, board.Unknown},
		"after a third repeat":           {shuffle + shuffle, honest, board.Unknown},
	} {
		game := board.NewGame(root)
		for _, m := range strings.Fields(test.moves) {
			if err := game.PlayText(m); err != nil {
				t.Fatal(err)
			}
		}
		result := newScheduler().Search(t.Context(), search.Request{Game: game, Tables: beyond(t, 2, standIn(t, test.tamper)), Limits: search.Limits{Depth: 6}})
		if result.Proven != test.proven || result.Claim == board.Win && game.Plies() > 0 {
			t.Errorf("%s: proved %v and claimed %v", name, result.Proven, result.Claim)
		}
	}
}
