package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/match/record"
)

// player is an engine as a record has it. Without a build, the record is as Kelso 0.1.0 wrote it.
type player struct{ name, limit, engine string }

func digest(parts ...any) uint32 { return crc32.ChecksumIEEE(fmt.Appendln(nil, parts...)) }

// recordOf returns a match in which first scored these half-points, game by game.
func recordOf(first, second player, halfPoints ...int) (text string) {
	id := record.Identity{Engines: digest(first.name, first.engine, second.name, second.engine), Builds: 1, Openings: 1, Limits: digest(first.limit, second.limit)}
	for i, points := range halfPoints {
		black, white := first, second
		if i%2 == 1 {
			black, white, points = second, first, 2-points
		}
		const effort = "moves=0 microseconds=0 nodes=0"
		text += fmt.Sprintf("[Event %q]\n[Round \"%d\"]\n[Result %q]\n[MatchID %q]\n", "Kelso match", i+1, []string{"0-1", "1/2-1/2", "1-0"}[points], id)
		for side, p := range map[string]player{"Black": black, "White": white} {
			text += fmt.Sprintf("[%[1]s %[2]q]\n[%[1]sLimit %[3]q]\n[%[1]sEngine %[4]q]\n[%[1]sEffort %[5]q]\n", side, p.name, p.limit, p.engine, effort)
		}
		text += []string{"10-14 22-18 12-16", "11-15 23-19 8-11", "9-13 21-17 5-9"}[i/2%3] + " *\n\n"
	}
	return text
}

// inFiles writes each text to a file of its own, and returns their names.
func inFiles(t *testing.T, texts ...string) (names []string) {
	t.Helper()
	for _, text := range texts {
		name := filepath.Join(t.TempDir(), "games.pdn")
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		names = append(names, name)
	}
	return names
}

func pooled(t *testing.T, records ...string) (tally *Tally, warnings string) {
	t.Helper()
	var messages bytes.Buffer
	tally, err := (&pool{Job: Job{Names: inFiles(t, records...), Stderr: &messages}}).read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return tally, messages.String()
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

var (
	playerA = player{"a", "depth=6", "build=01"}
	playerB = player{"b", "depth=4", "build=02,option.Hash=1"}
	playerC = player{"c", "depth=2", "build=03"}
)

func TestMatchesArePooledOnOneScale(t *testing.T) {
	// Three quarters of the points are a lead of 190.8.
	tally, warnings := pooled(t, recordOf(playerA, playerB, 2, 2, 1, 1, 2, 1), recordOf(playerB, playerC, 2, 1, 2, 2, 1, 1),
		recordOf(playerC, player{name: "d"}, 2, 2), recordOf(player{name: "x"}, player{name: "y"}, 1, 1))
	asked := Questions{Anchor: Anchor{"c", 1000}}
	wantParts(t, tally.text(asked),
		"a 6 75.0% +3 -0 =3 1381.7 ±", "b 12 50.0% +3 -3 =6 1190.8 ±", "1000.0, the anchor",
		"d 2 0.0% +0 -2 =0 too low to measure: it lost every game", "x 2 50.0% +0 -0 =2 unknown: no chain", "2 b 1.5/6 - 4.5/6 - - -")
	encoded, err := json.Marshal(tally.json(asked))
	wantParts(t, string(encoded), `"rating":1381.697,"rating_margin":`, `"rating":1000,"rating_margin":0,`, `"rating":null,"rating_margin":null,"unrated":"too low`)
	if err != nil || warnings != "" {
		t.Errorf("got %v and %q", err, warnings)
	}
}

func TestAnEngineIsItsNameOptionsAndLimit(t *testing.T) {
	for _, test := range []struct {
		second         player
		names, warning string
	}{
		{playerB, "[a b c]", ""},
		{player{"b", "depth=4", ""}, "[a b c]", ""},
		{player{"b", "depth=4", "build=09,option.hash=1"}, "[a b c]", "different builds"},
		{player{"b", "depth=5", playerB.engine}, "[a b (depth=4) b (depth=5) c]", "the name b covers 2 engines"},
		{player{"b", "depth=5", ""}, "[a b (depth=4,option.Hash=1) b (depth=5,options not recorded) c]", "covers 2"},
		{player{"b", "depth=4", "build=02"}, "[a b (no options) b (option.Hash=1) c]", "covers 2"},
	} {
		tally, warnings := pooled(t, recordOf(playerA, playerB, 1, 1), recordOf(test.second, playerC, 1, 1))
		if got := fmt.Sprint(tally.names()); got != test.names || !strings.Contains(warnings, test.warning) || test.warning == "" && warnings != "" {
			t.Errorf("%v: got %s and %q", test.second, got, warnings)
		}
	}
}

func TestOtherProgramsGamesAreRatedWithoutPairs(t *testing.T) {
	const game = "[Black %q]\n[White %q]\n[Result %q]\n1. 11-15 *\n\n"
	tally, _ := pooled(t, fmt.Sprintf(strings.Repeat(game, 5), "x", "y", "1-0", "y", "z", "1-1", "x", "y", "1-1", "z", "w", "1-1", "z", "y", "1-1"))
	wantParts(t, tally.text(Questions{Anchor: Anchor{Name: "z"}}), "x 2 75.0% +1 -0 =1 +190.8 ±", "y vs z +0 -0 =2 +0.0")
}

func TestPydraughtsPlayersAreKnownByTheSchedule(t *testing.T) {
	var record string
	// The later player always wins, and 2-0 is a win for White.
	for i, result := range []string{"0-2", "0-2", "0-2", "2-0", "2-0", "1-1"} {
		record += fmt.Sprintf("[Site \"pydraughts\"]\n[GameType \"20\"]\n[Result %q]\n[Round \"%d.%d\"]\n[White \"bot\"]\n[Black \"bot\"]\n\n1... 10-15 2. 22-18 %[1]s\n\n", result, i/3+1, i%3+1)
	}
	tally, warnings := pooled(t, record)
	wantParts(t, tally.text(Questions{}), "bot #3 4 87.5% +3 -0 =1", "bot #2 4 62.5% +2 -1 =1", "bot #1 4 0.0% +0 -4 =0")
	if warnings != "" {
		t.Error(warnings)
	}
	firstRound, _, _ := strings.Cut(record, "[Result \"2-0\"]")
	_, warnings = pooled(t, firstRound)
	wantParts(t, warnings, "does not name two different players")
}

func TestTheBoardOutranksTheResult(t *testing.T) {
	tally, warnings := pooled(t, "[Black \"x\"]\n[White \"y\"]\n[Result \"1-0\"]\n[FEN \"B:W18,27:B10\"]\n1. 10-15 18x11 *\n")
	wantParts(t, tally.text(Questions{})+warnings, "x vs y: +0 -1 =0", "game 1: the result is 1-0", "a loss for x")
}

func TestDecisiveOpeningsAreShownAndWrittenAsADeck(t *testing.T) {
	tally, _ := pooled(t, recordOf(playerA, playerB, 2, 0, 1, 1, 1, 2))
	wantParts(t, tally.text(Questions{ByOpening: true}),
		"1 Edinburgh 0 1 1 a 1 9-13 21-17 5-9 68 White Doctor 2 0 0 a 1, b 1 10-14 22-18 12-16 Decisive openings: 2 of 3; in favour of a 1; with the wins shared 1")
	var written bytes.Buffer
	if err := tally.writeDecisive(&written); err != nil {
		t.Fatal(err)
	}
	wantParts(t, written.String(), `[OpeningName "Edinburgh"]`, "1. 9-13 21-17 2. 5-9 *", "1. 10-14 22-18 2. 12-16 *")
	if count := strings.Count(written.String(), "[Event "); count != 2 {
		t.Errorf("%d openings were written", count)
	}
}

func TestProgressShowsTheTest(t *testing.T) {
	var halfPoints []int
	for range 5 {
		halfPoints = append(halfPoints, 2, 1, 1, 1, 1, 0, 2, 1)
	}
	sprt, err := rating.ParseSPRT("0,20")
	if err != nil {
		t.Fatal(err)
	}
	if got := tallyOf(halfPoints...).Progress(&sprt, false); !regexp.MustCompile(`^ A \+10 -5 =25, Elo .*, LLR 0\.\d\d \(-2.94, 2.94\), about \d\d0 games to go$`).MatchString(got) {
		t.Errorf("got %q", got)
	}
}

func TestAForeignGameInTwoFilesCountsOnce(t *testing.T) {
	const game = "[Event \"Club\"]\n[Date \"2020.05.01\"]\n[Black \"Ash\"]\n[White \"Birch\"]\n[Result \"1-0\"]\n1. 11-15 23-19 *\n\n"
	with := func(old, now string) string { return strings.Replace(game, old, now, 1) }
	for name, test := range map[string]struct {
		files []string
		games int
	}{
		"a copy":             {[]string{game, game}, 1},
		"with notes":         {[]string{game, with("1. 11-15", "[Round \"?\"]\n1. 11-15! {good}")}, 1},
		"spaces round names": {[]string{game, with(`"Ash"`, "\" Ash\u00a0\"")}, 1},
		"played twice":       {[]string{game + game, game, game + game + game}, 3},
		"another day":        {[]string{game, with("05.01", "05.02")}, 2},
		"another result":     {[]string{game, with("1-0", "0-1")}, 2},
		"another move":       {[]string{game, with("23-19", "23-18")}, 2},
	} {
		tally, warnings := pooled(t, test.files...)
		if repeated := strings.Count(strings.Join(test.files, ""), "[Event") > test.games; tally.games != test.games || !tally.isDuel() || repeated != strings.Contains(warnings, "already counted") {
			t.Errorf("%s: %d games of %q, and %q", name, tally.games, tally.names(), warnings)
		}
	}
}

func TestAnUnknownPlayerIsNotRated(t *testing.T) {
	const game = "[Black %q]\n[White %q]\n[Result \"1-0\"]\n1. 11-15 *\n\n"
	for _, unknown := range []string{"?", " ?? ", "-", "Unknown", " "} {
		tally, warnings := pooled(t, fmt.Sprintf(strings.Repeat(game, 3), "Ash", unknown, unknown, "Birch", "Birch ", " Ash"))
		wantParts(t, tally.text(Questions{})+warnings, "Birch vs Ash: +1 -0 =0 in 1 game", "game 1: ", "game 2: ")
	}
}
