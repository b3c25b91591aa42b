//go:build integration

package build

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

// buildKings builds four kings against three and the two pairs that they lead
// to, since play never leaves those and the embedded tables. The other tables
// are empty files, which make the folder look complete and warn if they are opened.
func buildKings(t *testing.T) (dir string) {
	dir = t.TempDir()
	kings := func(one, other uint8) pair { return pair{index.Split{Kings: one, OtherKings: other}} }
	b := &builder{
		plan:    &plan{store.Location{Dir: dir}, []pair{kings(3, 3), kings(4, 2), kings(4, 3)}},
		onTile:  func(status) {},
		onSplit: func(index.Split, tablefile.Tally) {},
	}
	b.Threads = 2
	_, b.Memory = b.memoryBytes(b.Threads)
	for _, id := range tablefile.TablesOf(append(index.Splits(6), index.NewScope(7, true).Splits(7)...)...) {
		must(0, os.WriteFile(filepath.Join(dir, id.FileName()), nil, 0o644))
	}
	must(0, b.run(t.Context()))
	return dir
}

func think(t *testing.T, tables *endgame.Tables, game *board.Game) search.Result {
	return search.New(tt.New(1<<20)).Search(t.Context(), search.Request{Game: game, Tables: tables, Limits: search.Limits{Nodes: 20_000}})
}

func TestSearchWithSevenPieces(t *testing.T) {
	config := endgame.Config{Dir: buildKings(t), Warn: func(err error) { t.Error(err) }}
	seven := endgame.Open(config)
	defer seven.Close()
	config.MaxPieces = 6
	six := endgame.Open(config)
	defer six.Close()

	for _, c := range []struct {
		name, fen string
		want      board.Value
	}{
		{"a win that takes 44 plies to a capture", "B:WK7,K11,K14:BK1,K4,K12,K26", board.Win},
		{"three kings hold four", "B:WK10,K22,K28:BK1,K4,K17,K26", board.Draw},
		{"eight pieces, of which 17-14 wins one", "B:WK9,K12,K18,K32:BK2,K11,K17,K30", board.Win},
	} {
		t.Run(c.name, func(t *testing.T) {
			game := board.NewGame(must(board.ParseFEN(c.fen)))
			if with, without := think(t, seven, game).Proven, think(t, six, game).Proven; with != c.want || without != board.Unknown {
				t.Errorf("proven: %v with seven pieces and %v with six, want %v and unknown", with, without, c.want)
			}
			for game.Status() == board.InPlay {
				must(0, game.Play(think(t, seven, game).Best()))
			}
			won := game.Status() == board.NoMoves && game.Position().Turn() == board.White
			if won != (c.want == board.Win) || game.Status().IsDraw() != (c.want == board.Draw) {
				t.Errorf("played out, it ends in %v at %v", game.Status(), game.Position())
			}
		})
	}
}
