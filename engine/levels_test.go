package engine

import (
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/search"
)

// selfPlay returns an engine's game against itself, and passes each move to watch first.
func selfPlay(t *testing.T, e *Engine, plies int, watch func(*board.Game, Result)) []board.Move {
	t.Helper()
	game := board.NewGame(board.Start())
	for game.Status() == board.InPlay && game.Plies() < plies {
		result := ask(t, e, untimed(game))
		if watch != nil {
			watch(game, result)
		}
		if err := game.Play(result.Best()); err != nil {
			t.Fatal(err)
		}
	}
	return game.Moves()
}

func TestLevelsPlayAlikeWhateverTheMachine(t *testing.T) {
	const plies = 24
	for level := 1; level < fullStrength; level++ {
		if testing.Short() && level != 2 && level != 5 {
			continue
		}
		want := selfPlay(t, engineAt(t, level, 7), plies, nil)

		other := engineAt(t, level, 7)
		setOption(t, other, "Threads", "4")
		setOption(t, other, "Hash", "3")
		searchStart(t, other, Request{Limits: Limits{Depth: 6}, Analysis: true})
		if got := selfPlay(t, other, plies, nil); !slices.Equal(got, want) {
			t.Errorf("level %d played %v, and with other resources %v", level, want, got)
		}
		if got := selfPlay(t, engineAt(t, level, 8), plies, nil); slices.Equal(got, want) {
			t.Errorf("level %d played the same game with another seed", level)
		}
	}
}

func TestLevelsKeepToTheirNodesAndTheCallers(t *testing.T) {
	const slack = 60 // a search that is stopped still plays out the captures in hand
	for i, l := range levels {
		e := engineAt(t, i+1, 1)
		if result := searchStart(t, e, Request{}); result.Nodes == 0 || result.Nodes > looksPerMove*l.nodes+slack {
			t.Errorf("level %d searched %d nodes with no limit given", i+1, result.Nodes)
		}
		if result := searchStart(t, e, Request{Limits: Limits{Nodes: 90}}); result.Nodes > 90+slack {
			t.Errorf("level %d searched %d nodes of 90", i+1, result.Nodes)
		}
		if result := searchStart(t, e, Request{Limits: Limits{Depth: 1}}); result.Depth != 1 {
			t.Errorf("level %d searched to depth %d of 1", i+1, result.Depth)
		}
	}
}

func TestALevelStopsForAnEmptyClock(t *testing.T) {
	e := engineAt(t, fullStrength-1, 1)
	setOption(t, e, "Book", "off")
	if result := searchStart(t, e, Request{Limits: Limits{Clock: &Clock{Remaining: time.Millisecond}}}); result.Depth != 1 {
		t.Errorf("with no time to spare, the search reached depth %d", result.Depth)
	}
}

func TestAnalysisIgnoresTheLevel(t *testing.T) {
	for _, request := range []Request{{Limits: Limits{Depth: 7}, Analysis: true}, {Limits: Limits{Depth: 7}, Solve: true}} {
		want := searchStart(t, engineAt(t, fullStrength, 1), request)
		if got := searchStart(t, engineAt(t, 1, 1), request); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestALevelHonoursMovesAndMultiPV(t *testing.T) {
	allowed := board.Start().Moves()[1:5]
	e := engineAt(t, 1, 1)
	setOption(t, e, "MultiPV", "3")
	for seed := 1; seed <= 20; seed++ {
		setOption(t, e, "Seed", strconv.Itoa(seed))
		var reported []Result
		result := searchStart(t, e, Request{Moves: allowed, Report: func(r Result) { reported = append(reported, r) }})
		firsts := map[board.Move]bool{}
		for _, line := range result.Lines {
			firsts[line.Moves[0]] = true
			if !slices.Contains(allowed, line.Moves[0]) {
				t.Fatalf("%v is not among %v", line.Moves[0], allowed)
			}
		}
		if len(result.Lines) != 3 || len(firsts) != 3 || len(reported) != 1 || reported[0].Best() != result.Best() {
			t.Fatalf("got %+v, having reported %+v", result, reported)
		}
	}
}

func TestSafeMoves(t *testing.T) {
	for _, test := range []struct{ why, fen, unsafe string }{
		{"a man steps in front of another", "B:W23,32:B14", "14-18"},
		{"a man leaves the one that it backs up", "B:W23,27,32:B14,18", "14-17"},
		{"an even exchange is safe", "B:W23,32:B5,9,14", ""},
		{"when every move loses a man, all are kept", "B:W22,23,26,27,30,31:B14", ""},
	} {
		p := gameFrom(t, test.fen).Position()
		want := slices.DeleteFunc(p.Moves(), func(m board.Move) bool { return m.String() == test.unsafe })
		if got := safeMoves(p, p.Moves()); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", test.why, got, want)
		}
	}
}

// A sacrifice must be what the level would play if it misjudged nothing.
func TestMisjudgementNeverGivesAPieceAway(t *testing.T) {
	var sober amateur
	sober.provide(0)
	risks := 0
	for seed := 1; seed <= 12; seed++ {
		number := seed%3 + 1
		e := engineAt(t, number, seed)
		setOption(t, e, "Book", "off")
		selfPlay(t, e, 60, func(game *board.Game, result Result) {
			p, l := game.Position(), levels[number-1]
			safe := safeMoves(p, p.Moves())
			risks += len(p.Moves()) - len(safe)
			l.noise = 0
			if !slices.Contains(safe, result.Best()) && sober.play(t.Context(), search.Request{Game: game}, l).Best() != result.Best() {
				t.Errorf("level %d threw a piece away with %v in %v", number, result.Best(), p)
			}
		})
	}
	if risks < 100 {
		t.Errorf("the games offered only %d ways to lose a piece", risks)
	}
}

func TestLevelOneBeatsChanceAndLosesToANovice(t *testing.T) {
	if testing.Short() {
		t.Skip("plays whole games")
	}
	if score := percent(t, 30, levelPlayer(t, 1), randomPlayer); score < 75 {
		t.Errorf("level 1 scored %d%% against random moves", score)
	}
	if score := percent(t, 30, levelPlayer(t, 1), novice); score >= 50 {
		t.Errorf("level 1 scored %d%% against a novice", score)
	}
}

func TestHigherLevelsWin(t *testing.T) {
	if testing.Short() {
		t.Skip("plays whole games")
	}
	for level := 3; level < fullStrength; level += 2 {
		// Weak levels have more luck in their games, and play them faster.
		if score := percent(t, 72/level, levelPlayer(t, level), levelPlayer(t, level-2)); score < 65 {
			t.Errorf("level %d scored %d%% against level %d", level, score, level-2)
		}
	}
}

// The defender plays from the endgame tables, and holds out as long as can be.
func TestLevelsFinishWonEndings(t *testing.T) {
	defender := playerOf(t, engineAt(t, fullStrength, 1))
	for _, test := range []struct {
		fromLevel int
		fen       string
	}{
		{2, "B:WK32:BK1,K2,K3"},
		{2, "W:WK29,K30,K32:BK1"},
		{2, "B:WK19:BK4,K5,K29"},
		{5, "B:WK32:BK1,K2"},
		{5, "W:WK29,K30:BK5"},
	} {
		for level := test.fromLevel; level <= fullStrength; level++ {
			if testing.Short() && level != 5 {
				continue
			}
			game := gameFrom(t, test.fen)
			if value := playOut(t, game, playerOf(t, engineAt(t, level, level)), defender); value != board.Win {
				t.Errorf("level %d got a %v from %s: %v", level, value, test.fen, game.Moves())
			}
		}
	}
}

func TestTableKnowledgeShrinksWithTheLevel(t *testing.T) {
	for pieces, fen := range map[int]string{3: "B:WK32:BK1,K2", 4: "B:WK28,K32:BK1,K5", 5: "B:WK28,K32:BK1,K2,K5"} {
		for i, l := range levels {
			e := engineAt(t, i+1, 1)
			request := Request{Game: gameFrom(t, fen)}
			if known := ask(t, e, request).Proven != board.Unknown; known != (l.tablePieces >= pieces) {
				t.Errorf("level %d knows %s: %v", i+1, fen, known)
			}
			if setOption(t, e, "EndgamePieces", "0"); ask(t, e, request).TableHits != 0 {
				t.Errorf("level %d used tables that were off", i+1)
			}
		}
	}
}
