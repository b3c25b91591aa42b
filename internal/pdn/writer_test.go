package pdn_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

const untidy = `Club games
% second draft
[event "Final"]
[Black-Elo "2000"]
[result "2-0"]
[FEN "b:b9:w32,22,14."]
{Before
  the moves} 9-25! {A double.}
% check this
32x27 (32-28 $2
% and this
) 2-0
`

const tidy = `[Event "Final"]
[Black_Elo "2000"]
[Result "1-0"]
[FEN "B:W14,22,32:B9"]
[GameType "21"]

{Club games
second draft} {Before
  the moves} 1. 9x18x25! {A double. || check this} 32-27 (1... 32-28 $2
{and this}) {} *

`

func TestWriterIsStrictAndKeepsEverything(t *testing.T) {
	game := readOne(t, untidy)
	var out strings.Builder
	if err := pdn.Write(&out, game); err != nil || out.String() != tidy {
		t.Errorf("got %v and\n%s\nwant\n%s", err, &out, tidy)
	}
	checkRewrite(t, game)
}

func TestTextCannotBreakOutOfItsPlace(t *testing.T) {
	game := readOne(t, "11-15")
	game.SetTag("Event", "a\"]\n[FEN \"B:W32:B1\"] \\")
	game.Preamble = []string{"one\n9-13"}
	game.Main.Plies[0].Notes = []pdn.Note{pdn.Comment("} 22-18 {\r[Event \"x\"]"), {Kind: pdn.RemarkNote, Text: "a\r22-18"}}
	checkRewrite(t, game)
}

func TestTrailer(t *testing.T) {
	r := pdn.NewReader(strings.NewReader("11-15 *\n% the end\n{of it all}"), "")
	for _, refusal := range r.All() {
		if refusal != nil {
			t.Fatal(refusal)
		}
	}
	if want := []string{" the end", " of it all"}; !slices.Equal(r.Trailer(), want) {
		t.Errorf("got %q, want %q", r.Trailer(), want)
	}
}

func randomGame(random *rand.Rand) *pdn.Game {
	played := board.NewGame(board.Start())
	for played.Position().HasMove() && played.Plies() < 100 {
		moves := played.Position().Moves()
		_ = played.Play(moves[random.IntN(len(moves))]) // it is legal
	}
	return pdn.NewGame(played)
}

func TestRandomGamesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		game := randomGame(random)
		checkRewrite(t, game)
		for line := range strings.Lines(game.String()) {
			if len(line) > 80 {
				t.Fatalf("too wide: %q", line)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const games = 1000
	var text strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for range games {
		text.WriteString(randomGame(random).String())
	}
	for b.Loop() {
		if read, _ := readAll(text.String()); len(read) != games {
			b.Fatalf("read %d games", len(read))
		}
	}
	b.ReportMetric(float64(games*b.N)/b.Elapsed().Seconds(), "games/s")
}

// FuzzRead requires that whatever is read is legal, and survives being rewritten.
func FuzzRead(f *testing.F) {
	f.Add(untidy)
	f.Add("title\n# note\nB:W32:B1 label\n[FEN \"W:W32:B1\"]\n")
	for _, form := range moveForms {
		f.Add(form.text)
	}
	f.Add("id,fen,note\n1,\"B:W32:B1\",a\n2,B:W31,32:B1,2,b\n")
	f.Add("B:W32:B1.\n1-5 32-28\n\n9-13 21-17 5-9\n9-14 22-18 5-9 ; x")
	f.Fuzz(func(t *testing.T, text string) {
		games, _ := readAll(text)
		for _, game := range games {
			if game.Replay().Plies() != len(game.Main.Plies) {
				t.Fatalf("an illegal move got into\n%v", game)
			}
			checkRewrite(t, game)
		}
	})
}

func TestAnOutlineIndentsEachVariation(t *testing.T) {
	game, err := pdn.NewReader(strings.NewReader("11-15 (9-13 22-18 (21-17) 10-15) (12-16) 23-19 *"), "").Next()
	if err != nil {
		t.Fatal(err)
	}
	want := "1. 11-15\n  (1. 9-13 22-18\n    (1... 21-17)\n  2. 10-15)\n  (1. 12-16)\n23-19 *\n\n"
	if _, got, _ := strings.Cut(string(game.Outline()), "\n\n"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
