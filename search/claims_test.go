package search

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
)

// dawdle makes a move that does not end the game: often the mover's last one
// backwards, so that positions repeat, and else the best or a random king step.
func dawdle(game *board.Game, best board.Move, random *rand.Rand) bool {
	position := game.Position()
	choices := slices.DeleteFunc(position.Moves(), func(m board.Move) bool { return !position.Reversible(m) })
	random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	if random.IntN(2) == 0 && slices.Contains(choices, best) {
		choices = slices.Insert(choices, 0, best)
	}
	if played := game.Moves(); len(played) >= 2 && random.IntN(5) < 2 {
		last := played[len(played)-2]
		if back := slices.IndexFunc(choices, func(m board.Move) bool { return m.From() == last.To() && m.To() == last.From() }); back >= 0 {
			choices = slices.Insert(choices, 0, choices[back])
		}
	}
	return slices.ContainsFunc(choices, func(m board.Move) bool {
		_ = game.Play(m) // it is legal
		return game.Status() == board.InPlay && !game.Position().HasCapture() || !game.Undo()
	})
}

func randomRequest(game *board.Game, random *rand.Rand) Request {
	return Request{Game: game, Limits: Limits{Nodes: 1 + random.Uint64N(1<<random.IntN(13))}, Lines: 1 + random.IntN(8)/7*2}
}

// Each game has one searcher, whose table is warm from the game's other histories.
func TestNoClaimIsFalseInAKingsEnding(t *testing.T) {
	solver, tables := newExactSolver(testgames.Position(t, twoKingsAgainstOne)), openTables(t, 5)
	prober, random := tables.NewProber(), rand.New(rand.NewPCG(1, 2))
	var mates, savedByRule int
	// How soon a rule saves a loss depends on the moves that the search chooses.
	for number := 0; number < 24 || number < 200 && savedByRule < 40; number++ {
		game, s := board.NewGame(solver.positions[random.IntN(len(solver.positions))]), newSearcher()
		for going := game.Position().HasMove(); going; {
			request := randomRequest(game, random)
			if number%2 == 0 {
				request.Tables = tables
			}
			result := run(t, s, request)
			if result.Score().isMate() {
				mates++
				checkMateDistance(t, game, result.Score(), solver.toEnd(game))
			}
			if len(claim.Repeated(game)) > 0 && (result.Score().isMate() || request.Tables != nil && random.IntN(2) == 0) {
				truth := solver.value(game)
				checkClaims(t, game, truth, result.Score().Proven(), result.Claim, claim.Result(t.Context(), prober, game))
				if truth != prober.Probe(game.Position()) {
					savedByRule++
				}
				if request.Tables != nil {
					checkChoice(t, solver, game, truth, result)
				}
			}
			going = dawdle(game, result.Best(), random)
		}
	}
	if mates < 40 || savedByRule < 40 {
		t.Errorf("only %d mates and %d losses saved by a rule were checked", mates, savedByRule)
	}
}

func checkMateDistance(t *testing.T, game *board.Game, score Score, truth outcome) {
	t.Helper()
	if truth.value != score.Proven() || truth.plies > score.plies() {
		t.Fatalf("%v after %v: the score is %v, but the truth %+v", game.PositionAt(0), game.Moves(), score, truth)
	}
}

func checkClaims(t *testing.T, game *board.Game, truth board.Value, claims ...board.Value) {
	t.Helper()
	for _, claimed := range claims {
		if claimed != board.Unknown && claimed != truth {
			t.Fatalf("%v after %v is a %v, but the claims are %v", game.PositionAt(0), game.Moves(), truth, claims)
		}
	}
}

func checkChoice(t *testing.T, solver *exactSolver, game *board.Game, truth board.Value, result Result) {
	t.Helper()
	next := game.Clone()
	_ = next.Play(result.Best()) // run has checked it
	if kept := solver.value(next).Opposite(); kept != truth {
		t.Fatalf("%v after %v is a %v, and %v makes it a %v", game.PositionAt(0), game.Moves(), truth, result.Best(), kept)
	}
}

func TestNoMateIsFalseWithMorePieces(t *testing.T) {
	random, checked := rand.New(rand.NewPCG(3, 4)), 0
	for _, p := range testgames.RandomPositions(7, 9000) {
		if p.Count() > 7 || p.Kings() == 0 || !p.HasMove() || random.IntN(4) > 0 {
			continue
		}
		game, s := board.NewGame(p), newSearcher()
		for going := true; going && game.Plies() < 10; {
			result := run(t, s, randomRequest(game, random))
			if plies, ok := result.Score().MatePlies(); ok && plies <= 6 {
				checked++
				if result.Score() > 0 && !winsWithin(game, plies) || result.Score() < 0 && !losesWithin(game, plies) {
					t.Fatalf("%v after %v is not %v", p, game.Moves(), result.Score())
				}
			}
			going = dawdle(game, result.Best(), random)
		}
	}
	if checked < 100 {
		t.Errorf("only %d mates were checked", checked)
	}
}

func TestATableWinIsNotSteeredIntoARepetition(t *testing.T) {
	game := testgames.Game(t, "W:WK10,K20:BK22", "10-14 22-26 14-10 26-22 10-6 22-18")
	result := run(t, newSearcher(), Request{Game: game, Limits: Limits{Depth: 6}, Tables: openTables(t, 5)})
	if result.Best().String() == "6-10" || result.Claim != board.Win {
		t.Errorf("%v, %v, claim %v", result.Best(), result.Score(), result.Claim)
	}
}

func TestAMateOfAnotherHistoryIsNotReused(t *testing.T) {
	const fen, moves = "B:WK15,K16,K32:BK3", "3-8 15-18 8-3 16-20"
	s := newSearcher()
	for _, test := range []struct{ more, want string }{{"", "mate -3"}, {" 3-8 20-16 8-3 16-20", "mate -5"}, {"", "mate -3"}} {
		if score := run(t, s, Request{Game: testgames.Game(t, fen, moves+test.more), Limits: Limits{Depth: 20}}).Score(); score.String() != test.want {
			t.Errorf("after %q the score is %v, want %s", moves+test.more, score, test.want)
		}
	}
}

// Wherever the limit falls, the score is that of a whole iteration, or a win.
func TestASearchThatIsCutShortReportsNoBound(t *testing.T) {
	for _, fen := range []string{"W:W20,29:B1,9,10,11,K19,K32", "B:W19,22:B3,6,10", "W:W17,22-32:B1-4,6-13"} {
		for nodes := uint64(20); nodes < 3000; nodes += 27 {
			var last Result
			request := Request{Game: testgames.Game(t, fen, ""), Limits: Limits{Nodes: nodes}, Report: func(r Result) { last = r }}
			if result := run(t, newSearcher(), request); result.Score() != last.Score() && result.Proven != board.Win {
				t.Fatalf("%s at %d nodes: %v, after %v at depth %d", fen, nodes, result.Score(), last.Score(), last.Depth)
			}
		}
	}
	game := testgames.Game(t, "W:W20,29:B1,9,10,11,K19,K32", "")
	if score := run(t, newSearcher(), Request{Game: game, Limits: Limits{Nodes: 1100}}).Score(); score < lostAt(8) {
		t.Errorf("the loser lasts four moves, but the score is %v", score)
	}
}

func TestLinesAreInOrderWhereverTheLimitFalls(t *testing.T) {
	tables := openTables(t, 5)
	for _, game := range []*board.Game{testgames.Game(t, startFEN, "9-14 22-18"), testgames.Game(t, "W:WK14:BK1,K2", "")} {
		for nodes := uint64(200); nodes <= 6000; nodes += 200 {
			lines := run(t, newSearcher(), Request{Game: game, Limits: Limits{Nodes: nodes}, Lines: 64, Tables: tables}).Lines
			if !slices.IsSortedFunc(lines, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) }) || lines[0].Depth != lines[len(lines)-1].Depth {
				t.Fatalf("%v at %d nodes: %+v", game.Position(), nodes, lines)
			}
		}
	}
}

func TestAMateWithinTheDepthIsTheShortest(t *testing.T) {
	const fen, moves = "B:WK15,K16,K32:BK3", "3-8 15-18 8-3 16-20"
	s, tables := newSearcher(), openTables(t, 5)
	for _, test := range []struct{ more, want string }{{"", "mate -3"}, {" 3-8 20-16 8-3 16-20", "mate -5"}} {
		score := run(t, s, Request{Game: testgames.Game(t, fen, moves+test.more), Limits: Limits{Depth: 14}, Tables: tables}).Score()
		if score.String() != test.want {
			t.Errorf("after %q the score is %v, want %s", moves+test.more, score, test.want)
		}
	}
}
