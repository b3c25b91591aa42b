package club

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

func newClub(t *testing.T, moveTime time.Duration) *Club {
	club := NewClub(Config{MoveTime: moveTime, NewEngine: func() (*engine.Engine, error) {
		e := engine.New()
		return e, errors.Join(e.SetOption("Hash", "1"), e.SetOption("EndgamePath", ""))
	}})
	t.Cleanup(club.Close)
	return club
}

func start(t *testing.T, setup Setup) *Game {
	return startIn(t, newClub(t, 20*time.Millisecond), setup)
}

func startIn(t *testing.T, club *Club, setup Setup) *Game {
	t.Helper()
	g, err := club.Start(setup)
	must(t, err)
	return g
}

func load(t *testing.T, text string) *Game {
	t.Helper()
	record, err := pdn.NewReader(strings.NewReader(text), "").Next()
	must(t, err)
	g, err := newClub(t, 20*time.Millisecond).Load(record)
	must(t, err)
	return g
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func playMoves(t *testing.T, g *Game, moves string) {
	t.Helper()
	for move := range strings.FieldsSeq(moves) {
		must(t, g.Move(g.View().Version, move))
	}
}

// awaitPerson returns the game once a person is to move or it is over.
func awaitPerson(t *testing.T, g *Game) View {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for view := range g.Watch(ctx) {
		if len(view.Routes) > 0 || view.Ending != nil {
			return view
		}
	}
	t.Fatal("the engine did not move")
	return View{}
}

func wantEnding(t *testing.T, g *Game, winner, reason, text string) {
	t.Helper()
	view := g.View()
	if e := view.Ending; e == nil || e.Winner != winner || e.Reason != reason || !strings.Contains(e.Text, text) {
		t.Fatalf("ending %+v, want winner %q by %s, saying %q", e, winner, reason, text)
	}
	if len(view.Routes) > 0 {
		t.Errorf("a finished game offers %v", view.Routes)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error %v, want one that says %q", err, text)
	}
}
