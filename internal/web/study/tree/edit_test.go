package tree

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

func read(t *testing.T, text string) *pdn.Game {
	t.Helper()
	game, err := pdn.NewReader(strings.NewReader(text), "").Next()
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func find(t *testing.T, game *pdn.Game, name string) Place {
	t.Helper()
	place, err := Find(game, name)
	if err != nil {
		t.Fatal(err)
	}
	return place
}

func play(move string) func(Place) (Place, error) {
	return func(p Place) (Place, error) {
		m, err := p.Played().Position().ParseMove(move)
		return p.Play(m), err
	}
}

func mark(text string) func(Place) (Place, error) {
	return func(p Place) (Place, error) { return p, p.SetMark(text) }
}

func comment(text string) func(Place) (Place, error) {
	return func(p Place) (Place, error) {
		p.SetComment(text)
		return p, nil
	}
}

func TestEdits(t *testing.T) {
	introduce := func(p Place) (Place, error) { return p, p.SetIntroduction("or") }
	for _, c := range []struct {
		before, at   string
		edit         func(Place) (Place, error)
		after, endAt string
	}{
		{"11-15", "1", play("23-19"), "11-15 23-19", "2"},
		{"11-15 23-19", "1", play("23-19"), "11-15 23-19", "2"},
		{"11-15 23-19 (22-18)", "1", play("24-20"), "11-15 23-19 (22-18) (24-20)", "2.2.1"},
		{"11-15 (9-13 (9-14))", "0", play("9-14"), "11-15 (9-13 (9-14))", "1.1.1.1.1"},

		{"11-15 {a} (9-13! {b} 22-18) {c} (9-14) 23-19", "1.1.2", Place.Promote, "9-13! {b} (11-15 {a} 23-19) {c} (9-14) 22-18", "2"},
		{"{start} 11-15 ({or} 9-13)", "1.1.1", Place.Promote, "{start} 9-13 {or} (11-15)", "1"},
		{"11-15 ({a} 9-13 ({b} 9-14))", "1.1.1.1.1", Place.Promote, "11-15 ({b} 9-14 ({a} 9-13))", "1.1.1"},

		{"11-15 23-19 {gone} 8-11", "2", Place.Delete, "11-15", "1"},
		{"11-15 23-19 (22-18) (24-20)", "2.1.1", Place.Delete, "11-15 23-19 (24-20)", "1"},
		{"11-15 23-19 {gone} (22-18 15x22) (24-20) 8-11", "2", Place.Delete, "11-15 22-18 (24-20) 15x22", "1"},
		{"11-15 ({gone} 9-13 (9-14))", "1.1.1", Place.Delete, "11-15 (9-14)", "0"},

		{"11-15 $2 $14", "1", mark("!"), "11-15! $14", "1"},
		{"11-15!", "1", mark(""), "11-15", "1"},
		{"11-15 $7 {a} {Kelso: +0.10} (9-13) {b}", "1", comment(" new "), "11-15 $7 {new} {Kelso: +0.10} (9-13)", "1"},
		{"{old} 11-15", "0", comment(""), "11-15", "0"},
		{"11-15 (9-13)", "1.1.1", introduce, "11-15 ({or} 9-13)", "1.1.1"},
	} {
		game := read(t, "[Event \"\"] "+c.before)
		place, err := c.edit(find(t, game, c.at))
		if want := read(t, "[Event \"\"] "+c.after).String(); err != nil || game.String() != want || place.String() != c.endAt {
			t.Errorf("%s at %s: got %s at %v and %v, want %s at %s", c.before, c.at, game.Main.Text(0), place, err, c.after, c.endAt)
		}
	}
}

func TestFindRefusesWhatIsNotThere(t *testing.T) {
	game := read(t, "11-15 (9-13) 23-19")
	for _, name := range []string{"", "3", "-1", "x", "1.1", "0.1.1", "1.2.1", "1.1.0", "1.1.2", "2.1.1"} {
		if place, err := Find(game, name); err == nil {
			t.Errorf("%q names %v", name, place)
		}
	}
}

// walk visits every node of a view, with the moves that lead to it.
func walk(nodes []Node, path string, visit func(node Node, path string)) {
	for _, node := range nodes {
		for _, note := range node.Notes {
			if note.Line != nil {
				walk(note.Line.Moves, path, visit)
			}
		}
		path += node.Move + " "
		visit(node, path)
	}
}

func pathTo(place Place) (path string) {
	for _, m := range place.Played().Moves() {
		path += m.String() + " "
	}
	return path
}

// However the lines are arranged, the tree must hold just the sequences of moves that a plain list holds.
func TestEditsAgreeWithAListOfPaths(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		game, names, want := &pdn.Game{Start: board.Start()}, []string{"0"}, []string{}
		for range 25 {
			place := find(t, game, names[random.IntN(len(names))])
			path, moves := pathTo(place), place.Played().Position().Moves()
			switch action := random.IntN(6); {
			case action == 4 && place.host != nil:
				if risen, err := place.Promote(); err != nil || pathTo(risen) != path {
					t.Fatalf("promoting %s led to %s and %v", path, pathTo(risen), err)
				}
			case action == 5 && !place.isStart():
				if _, err := place.Delete(); err != nil {
					t.Fatal(err)
				}
				want = slices.DeleteFunc(want, func(other string) bool { return strings.HasPrefix(other, path) })
			case len(moves) > 0:
				want = append(want, pathTo(place.Play(moves[random.IntN(len(moves))])))
			}
			game, names = read(t, game.String()), []string{"0"}
			var got []string
			walk(Show(game).Moves, "", func(node Node, path string) {
				if found := find(t, game, node.ID); pathTo(found) != path || found.Played().Position().String() != node.FEN {
					t.Fatalf("%s is not the place after %s", node.ID, path)
				}
				got, names = append(got, path), append(names, node.ID)
			})
			slices.Sort(got)
			slices.Sort(want)
			if want = slices.Compact(want); !slices.Equal(got, want) {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
}
