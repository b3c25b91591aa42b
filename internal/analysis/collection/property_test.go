package collection_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// run does a search as the command would.
func run(t testing.TB, text string, task func(*collection.Selection, bool) batch.Task, query collection.Query, unique, asJSON bool) []byte {
	t.Helper()
	filter, err := query.Filter()
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	job := batch.Job{Inputs: batch.Files(nil), Stdin: strings.NewReader(text), Stdout: &out, Stderr: io.Discard}
	if err := job.Run(t.Context(), task(collection.Select(filter, unique), asJSON)); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

type hit struct{ Game, Ply int }

func find(t *testing.T, text string, query collection.Query, unique bool) (hits []hit) {
	t.Helper()
	for line := range bytes.Lines(run(t, text, collection.Find, query, unique, true)) {
		var h hit
		if err := json.Unmarshal(line, &h); err != nil {
			t.Fatal(err)
		}
		hits = append(hits, h)
	}
	return hits
}

// sample is games that often meet, transpose, repeat and mirror each other.
type sample struct {
	games   []*board.Game
	results []pdn.Result
	text    string
}

func newSample(t *testing.T, random *rand.Rand) (s sample) {
	kings, err := board.ParseFEN("B:WK29,K32,21:BK1,K4")
	if err != nil {
		t.Fatal(err)
	}
	starts := []board.Position{board.Start(), board.Start(), board.Start().Flip(), kings, kings.Flip()}
	for range 150 {
		game := board.NewGame(starts[random.IntN(len(starts))])
		for length := random.IntN(1 << random.IntN(7)); game.Plies() < length && game.Position().HasMove(); {
			moves := game.Position().Moves()
			if err := game.Play(moves[random.IntN(min(len(moves), 3+game.Plies()))]); err != nil {
				t.Fatal(err)
			}
		}
		record, result := pdn.NewGame(game), pdn.Result(random.IntN(4))
		record.SetResult(result)
		s.games, s.results, s.text = append(s.games, game), append(s.results, result), s.text+record.String()
	}
	return s
}

// replay looks at every position of every game, with no short cut.
func (s sample) replay(fits func(board.Position) bool, reversed, unique bool) (hits []hit) {
	seen := map[string]bool{}
	for i, game := range s.games {
		key := fmt.Sprint(game.PositionAt(0), game.Moves(), s.results[i])
		for ply := 0; ply <= game.Plies() && (!unique || !seen[key]); ply++ {
			if p := game.PositionAt(ply); fits(p) || reversed && fits(p.Flip()) {
				hits, seen[key] = append(hits, hit{i + 1, ply}), true
				break
			}
		}
	}
	return hits
}

// tallies counts the hits by their next move, and all of them under "".
func (s sample) tallies(target board.Position, hits []hit) map[string]collection.Tally {
	tallies := map[string]collection.Tally{"": {}}
	for _, h := range hits {
		game, result, keys := s.games[h.Game-1], s.results[h.Game-1].String(), []string{""}
		reversed := game.PositionAt(h.Ply) != target
		for _, move := range target.Moves() {
			if after := target.Play(move); h.Ply < game.Plies() && (after == game.PositionAt(h.Ply+1) || after.Flip() == game.PositionAt(h.Ply+1)) {
				keys = append(keys, move.String())
			}
		}
		for _, key := range keys {
			tally := tallies[key]
			switch tally.Games++; {
			case result == "1/2-1/2":
				tally.Draws++
			case result == "1-0" && !reversed, result == "0-1" && reversed:
				tally.BlackWins++
			case result != "*":
				tally.WhiteWins++
			}
			tallies[key] = tally
		}
	}
	return tallies
}

func explore(t *testing.T, text string, query collection.Query, unique bool) map[string]collection.Tally {
	var summary collection.Summary
	if err := json.Unmarshal(run(t, text, collection.Explore, query, unique, true), &summary); err != nil {
		t.Fatal(err)
	}
	tallies := map[string]collection.Tally{"": summary.Tally}
	for _, played := range summary.Moves {
		tallies[played.Move] = played.Tally
	}
	return tallies
}

func material(p board.Position) string {
	force := func(side board.Color) string {
		return fmt.Sprintf("%dk%dm", bits.OnesCount32(p.Pieces(side)&p.Kings()), bits.OnesCount32(p.Pieces(side)&^p.Kings()))
	}
	return force(board.Black) + "-" + force(board.White)
}

func TestFindAndExploreAgreeWithAPlainReplay(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 0))
	s := newSample(t, random)
	mirrored, dropped := 0, 0
	for range 50 {
		game := s.games[random.IntN(len(s.games))]
		target := game.PositionAt(random.IntN(game.Plies() + 1))
		isTarget := func(p board.Position) bool { return p == target }
		reversed, unique := random.IntN(2) == 0, random.IntN(2) == 0
		want := s.replay(isTarget, reversed, unique)
		mirrored += len(want) - len(s.replay(isTarget, false, unique))
		dropped += len(s.replay(isTarget, reversed, false)) - len(want)

		query := collection.Query{FEN: target.String(), Reversed: reversed}
		if got := find(t, s.text, query, unique); !slices.Equal(got, want) {
			t.Fatalf("%+v: found %v, want %v", query, got, want)
		}
		if got, want := explore(t, s.text, query, unique), s.tallies(target, want); !maps.Equal(got, want) {
			t.Fatalf("%+v: explored %v, want %v", query, got, want)
		}
		query = collection.Query{Material: material(target), Reversed: reversed}
		want = s.replay(func(p board.Position) bool { return material(p) == query.Material }, reversed, unique)
		if got := find(t, s.text, query, unique); !slices.Equal(got, want) {
			t.Fatalf("%+v: found %v, want %v", query, got, want)
		}
	}
	if mirrored == 0 || dropped == 0 {
		t.Errorf("the sample is too tame: %d mirrored games and %d duplicates", mirrored, dropped)
	}
}
