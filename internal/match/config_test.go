package match

import (
	"fmt"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/record"
)

func TestSchedule(t *testing.T) {
	config := mockConfig(t, "", "", "")
	list := func() (games []string) {
		for f := range config.fixtures() {
			games = append(games, fmt.Sprintf("%d:%c%c@%d", f.number, 'A'+f.engines[0], 'A'+f.engines[1], f.opening.Number))
		}
		return games
	}
	config.Games = 3
	if got, want := fmt.Sprint(list()), "[1:AB@1 2:BA@1 3:AC@1 4:CA@1 5:BC@1 6:CB@1 7:AB@2 9:AC@2 11:BC@2]"; got != want {
		t.Errorf("round robin %s, want %s", got, want)
	}
	config.Gauntlet, config.Games = true, 2
	if got, want := fmt.Sprint(list()), "[1:AB@1 2:BA@1 3:AC@1 4:CA@1]"; got != want {
		t.Errorf("gauntlet %s, want %s", got, want)
	}
}

func TestNamesAreDistinct(t *testing.T) {
	engines, err := Engines(make([]client.Spec, 3), client.Limit{})
	if err != nil || engines[1].Name != engines[0].Name+"-2" || engines[2].Name != engines[0].Name+"-3" {
		t.Errorf("got %v, %v", engines, err)
	}
}

func TestTimeControlTags(t *testing.T) {
	increment := client.Limit{Clock: client.TimeControl{Base: 10 * time.Second, Increment: 100 * time.Millisecond}}
	periods := client.Limit{Clock: client.TimeControl{Moves: 40, Base: time.Minute}}
	for want, limits := range map[string][2]client.Limit{
		"10+0.1  ":       {increment, increment},
		"-  ":            {{Depth: 1}, {MoveTime: time.Second}},
		"? 40/60 10+0.1": {periods, increment},
	} {
		game := record.Result{}.PDN(board.NewGame(board.Start()), timeControl(limits[0]), timeControl(limits[1]))
		if got := game.Tag("TimeControl") + " " + game.Tag("TimeControlBlack") + " " + game.Tag("TimeControlWhite"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
