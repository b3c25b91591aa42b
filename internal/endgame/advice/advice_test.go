package advice_test

import (
	"path/filepath"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/advice"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tabletest"
)

func TestAdvice(t *testing.T) {
	tabletest.NewUser(t)
	home, seven := store.DefaultDir(), filepath.Join(t.TempDir(), "seven")
	tabletest.Pretend(t, seven, index.NewScope(7, true))
	const (
		threeThree = "B:W29-31:B1-3"
		fourThree  = "B:W29-31:B1-4"
		fourFour   = "B:W29-32:B1-4"
		fiveFour   = "B:W29-32:B1-5"
	)
	for _, c := range []struct {
		fen, dir string
		limit    int
		command  string
		settles  bool
	}{
		{threeThree, home, 24, "kelso endgame build --pieces 6", true},
		{fourThree, home, 24, "kelso endgame build --pieces 7 --balanced", true},
		{fourFour, seven, 24, store.Location{Dir: seven}.BuildCommand(index.NewScope(8, true)), true},
		{fiveFour, home, 24, "kelso endgame build --pieces 8 --balanced", false},
		{"B:W28-32:B1-5", home, 24, "kelso endgame build --pieces 8 --balanced", false},
		{"B:W30-32:B1-5", home, 24, "kelso endgame build --pieces 7 --balanced", false},
		{"B:W32:B1-5", home, 24, "kelso endgame build --pieces 6", true},
		{fen: "B:W28-32:B1-6", dir: home, limit: 24},
		{fen: "B:W31,32:B1-3", dir: home, limit: 24},
		{fen: "B:W21-32:B1-12", dir: home, limit: 24},
		{fen: fourThree, dir: seven, limit: 24},
		{fen: fourThree, dir: home, limit: 6},
		{fen: fourThree, dir: "", limit: 24},
	} {
		position, err := board.ParseFEN(c.fen)
		if err != nil {
			t.Fatal(err)
		}
		got, ok := advice.For(position, c.dir, c.limit)
		if ok != (c.command != "") || got.Command != c.command || got.Settles != c.settles || ok && (got.Time <= 0 || got.DiskBytes <= 0) {
			t.Errorf("%+v: got %+v, %v", c, got, ok)
		}
	}
}
