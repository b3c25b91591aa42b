package match

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/match/report"
)

func TestEachFaultForfeitsAndTheMatchGoesOn(t *testing.T) {
	for _, test := range []struct {
		vice   string
		kind   record.Ending
		detail string
	}{
		{"crash", record.Crash, "exit status 3"},
		{"panic", record.Crash, `exit status 2, after "panic: out of cheese"`},
		{"crash-between", record.Crash, "exit status 4"},
		{"crash-with-heir", record.Crash, "exit status 3"},
		{"deaf", record.Crash, "closed its input or output"},
		{"illegal", record.IllegalMove, "bestmove 1-32"},
		{"move-for-opponent", record.IllegalMove, "bestmove"},
		{"resign", record.IllegalMove, "(none)"},
		{"hang", record.TimeLoss, "no move in the 50ms left"},
		{"flood", record.TimeLoss, "no move"},
		{"endless-line", record.TimeLoss, "no move"},
	} {
		t.Run(test.vice, func(t *testing.T) {
			t.Parallel()
			config := mockConfig(t, "honest", test.vice)
			if test.kind == record.TimeLoss {
				config.Engines[1].Limit = client.Limit{Clock: client.TimeControl{Base: 50 * time.Millisecond}}
			}
			var log bytes.Buffer
			config.Log = &log
			results, tally := playMatch(t, config)
			for _, result := range results {
				if result.Loser() != "B" || result.Ending != test.kind {
					t.Errorf("game %d: %q lost by %s", result.Number, result.Loser(), result.Ending)
				}
				// On a busy machine a crashed engine may be killed before it has been seen to exit.
				if !strings.Contains(result.Detail, test.detail) && !strings.Contains(result.Detail, "closed its") {
					t.Errorf("game %d: detail %q, want %q", result.Number, result.Detail, test.detail)
				}
			}
			summary := summaryOf(t, tally, report.Questions{})
			if !strings.Contains(summary, "Forfeits by B: "+string(test.kind)+" 2") || strings.Count(log.String(), "B > uci\n") != 2 {
				t.Errorf("want two forfeits and two starts:\n%s", summary)
			}
			if log.Len() > 3<<20 {
				t.Errorf("the log grew to %d bytes", log.Len())
			}
		})
	}
}

func TestSilenceWithNoClockIsAHang(t *testing.T) {
	t.Parallel()
	// Neither engine answers, so the outcome is the same at any speed: White moves first after a ballot.
	config := mockConfig(t, "hang", "hang")
	seats := []*seat{{program: config.Engines[0]}, {program: config.Engines[1]}}
	for _, seat := range seats {
		// Only the search is to be impatient: starting may be slow.
		if err := seat.start(t.Context(), time.Minute); err != nil {
			t.Fatal(err)
		}
		defer seat.close()
	}
	config.Timeout = time.Millisecond
	played, err := playGame(t.Context(), &config, fixture{1, [2]int{0, 1}, config.Openings[0]}, seats, nil)
	if err != nil || played.Loser() != "B" || played.Ending != record.Hang {
		t.Errorf("got %+v, %v", played.Result, err)
	}
}

func TestClaimsAndNoiseChangeNothing(t *testing.T) {
	t.Parallel()
	want, _ := playMatch(t, mockConfig(t, "honest", "stubborn"))
	got, _ := playMatch(t, mockConfig(t, "boast", "chatty"))
	for i, game := range got {
		if game.Ending.IsForfeit() || game.Outcome != want[i].Outcome || game.Plies != want[i].Plies {
			t.Errorf("got %+v, want %+v", game, want[i])
		}
	}
}

func TestEngineThatCannotStartEndsTheMatch(t *testing.T) {
	t.Parallel()
	config := mockConfig(t, "mute", "honest")
	config.Timeout = 50 * time.Millisecond
	_, _, err := tryMatch(t.Context(), config)
	wantError(t, err, `cannot start A: hang (no answer to "uci" in 50ms)`)

	for option, want := range map[client.Option]string{
		{Name: "Hush", Value: "1"}:   `cannot start B: it has no option "Hush", only Hash`,
		{Name: "hash", Value: "bad"}: "it refused an option: bad is no number",
	} {
		config := mockConfig(t, "honest", "honest")
		config.Engines[1].Options = []client.Option{option}
		_, _, err := tryMatch(t.Context(), config)
		wantError(t, err, want)
	}
}

// cancelAt is a log that interrupts the match when it sees some text.
type cancelAt struct {
	text   string
	cancel func()
}

func (c cancelAt) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte(c.text)) {
		c.cancel()
	}
	return len(line), nil
}

func TestInterruptedGameIsNoForfeit(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	config := mockConfig(t, "hang", "hang")
	config.Log, config.Timeout = cancelAt{"> go", cancel}, time.Hour
	if results, _, err := tryMatch(ctx, config); len(results) > 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", results, err)
	}
}

func TestSPRTEndsTheMatchForGood(t *testing.T) {
	t.Parallel()
	config := mockConfig(t, "boast", "despair")
	config.Adjudication.Win = ScoreRule{Score: 500, Moves: 1}
	config.SPRT = &rating.SPRT{Elo0: 0, Elo1: 100, Alpha: 0.05, Beta: 0.05}
	config.Games, config.Concurrency, config.Out = 0, 2, t.TempDir()+"/games.pdn"
	_, tally := playMatch(t, config)
	if summary := summaryOf(t, tally, report.Questions{SPRT: config.SPRT}); !strings.Contains(summary, "H1 accepted, A passed") || tally.Games() > 60 {
		t.Errorf("summary:\n%s", summary)
	}
	if again, _ := playMatch(t, config); len(again) > 0 {
		t.Errorf("%d more games were played after the verdict", len(again))
	}
}

func TestScoreAdjudicationNeedsBothEngines(t *testing.T) {
	t.Parallel()
	rules := Adjudication{Win: ScoreRule{Score: 500, Moves: 2}, Draw: ScoreRule{Score: 5, Moves: 2, From: 5}}
	for _, test := range []struct {
		vices [2]string
		plies int // 0 for a game that is played out
		loser string
	}{
		{[2]string{"boast", "despair"}, 7, "B"},
		{[2]string{"level", "level"}, 10, ""},
		{[2]string{"boast", "boast"}, 0, ""},
		{[2]string{"boast", "honest"}, 0, ""},
	} {
		config := mockConfig(t, test.vices[:]...)
		config.Adjudication = rules
		results, _ := playMatch(t, config)
		for _, game := range results {
			adjudicated := game.Ending == record.AdjudicatedWin || game.Ending == record.AdjudicatedDraw
			if adjudicated != (test.plies > 0) || adjudicated && (game.Plies != test.plies || game.Loser() != test.loser) {
				t.Errorf("%v: got %+v", test.vices, game)
			}
		}
	}
}

func TestTableWinMustSurviveTheDrawRules(t *testing.T) {
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	prober := tables.NewProber()
	judge := func(game *board.Game) board.Value {
		value, _ := (&referee{config: &Config{}, prober: prober, playedGame: playedGame{game: game}}).judge(t.Context())
		return value
	}
	from := func(fen string, moves ...string) *board.Game {
		position, err := board.ParseFEN(fen)
		game := board.NewGame(position)
		for _, move := range moves {
			err = errors.Join(err, game.PlayText(move))
		}
		if err != nil {
			t.Fatal(err)
		}
		return game
	}
	for game, want := range map[*board.Game]board.Value{
		from("B:WK32:BK1,K2"):  board.Win,
		from("W:WK32:BK1,K2"):  board.Loss,
		from("B:WK32:BK1"):     board.Draw,
		from("B:W21-32:B1-12"): board.Unknown,
		// A repetition that the winner can steer clear of, and one that it cannot.
		from("B:WK32:BK1,K2", "1-5", "32-28", "5-1", "28-32"):                                board.Win,
		from("W:WK10,K20:BK22", "10-14", "22-26", "14-10", "26-22", "10-6", "22-18", "6-10"): board.Draw,
	} {
		if got := judge(game); got != want {
			t.Errorf("%v after %d plies is a %v, want %v", game.Position(), game.Plies(), got, want)
		}
	}

	// Both sides wander without repeating, until the win no longer fits.
	game := from("B:WK32:BK1,K2")
	if !wander(game, prober, board.QuietLimit-2) {
		t.Fatal("no long quiet game was found")
	}
	if got := judge(game); got != board.Draw {
		t.Errorf("%v with two plies left is a %v", game.Position(), got)
	}
}

// wander extends a game with quiet moves that keep a slow win for Black.
func wander(game *board.Game, prober *endgame.Prober, plies int) bool {
	distance, ok := prober.Distance(context.Background(), game.Position())
	if !ok || distance < 5 || game.Position().HasCapture() || len(claim.Repeated(game)) > 0 {
		return false
	} else if game.Plies() == plies {
		return true
	}
	for _, move := range game.Position().Moves() {
		if game.Play(move) == nil && wander(game, prober, plies) {
			return true
		}
		game.Undo()
	}
	return false
}

func TestBankEvensOutTheTimePerMove(t *testing.T) {
	const moveTime, moves = 10 * time.Millisecond, 2000
	for name, use := range map[string]func(move int, asked time.Duration) time.Duration{
		"overruns":      func(_ int, asked time.Duration) time.Duration { return 3 * asked },
		"stops early":   func(_ int, asked time.Duration) time.Duration { return asked / 2 },
		"knows endings": func(move int, asked time.Duration) time.Duration { return asked * time.Duration(min(move%50/20, 1)) },
	} {
		var b bank
		var total time.Duration
		for move := range moves {
			used := use(move, b.allowance(moveTime))
			b.settle(moveTime, used)
			total += used
		}
		if ratio := float64(total) / float64(moves*moveTime); ratio < 0.97 || ratio > 1.03 {
			t.Errorf("an engine that %s used %.3f of its time", name, ratio)
		}
	}
}

func TestOverrunIsRepaid(t *testing.T) {
	t.Parallel()
	config := mockConfig(t, "overrun", "honest")
	var log bytes.Buffer
	config.Engines[0].Limit, config.Log, config.Games = client.Limit{MoveTime: 8 * time.Millisecond}, &log, 1
	playMatch(t, config)
	if strings.Count(log.String(), "A > go movetime 8\n") != 1 {
		t.Errorf("only the first move should get the full time:\n%s", log.String())
	}
}

func TestClockPeriods(t *testing.T) {
	c := newClock(client.TimeControl{Moves: 2, Base: 100, Increment: 1})
	for _, want := range []client.Clock{{Remaining: 71, Increment: 1, MovesToGo: 1}, {Remaining: 142, Increment: 1, MovesToGo: 2}} {
		if c.punch(30); c.Clock != want {
			t.Errorf("clock %+v, want %+v", c.Clock, want)
		}
	}
}
