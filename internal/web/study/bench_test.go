package study

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

func randomGames(games, plies int) []byte {
	var text []byte
	random := rand.New(rand.NewPCG(1, 2))
	for range games {
		played := board.NewGame(board.Start())
		for moves := played.Position().Moves(); len(moves) > 0 && played.Plies() < plies; moves = played.Position().Moves() {
			_ = played.Play(moves[random.IntN(len(moves))])
		}
		game := pdn.NewGame(played)
		game.SetTag("Black", "José Ñúñez")
		text = append(text, game.String()...)
	}
	return text
}

func BenchmarkCollection(b *testing.B) {
	text := randomGames(20_000, 50)
	var file *gameFile
	read := func(b *testing.B) {
		var err error
		if file, err = readGameFile(b.Context(), text, textfile.Encoding{}); err != nil {
			b.Fatal(err)
		}
	}
	read(b)
	last := file.entries[0]
	ending := last.start
	for _, m := range last.moves {
		ending = ending.Play(file.moves[m])
	}
	for name, work := range map[string]func(*testing.B){
		"read":    read,
		"search":  func(*testing.B) { file.search("jose nunez") },
		"opening": func(*testing.B) { file.explore(board.Start()) },
		"ending":  func(*testing.B) { file.explore(ending) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work(b)
			}
		})
	}
}

func BenchmarkAtTheLimit(b *testing.B) {
	shuffle := `[FEN "B:WK32:BK1"] ` + strings.Repeat("1-5 32-28 5-1 28-32 ", maxMoves/4)
	c := newClient(b)
	v := c.create(shuffle)
	b.Run("edit", func(b *testing.B) {
		for version := call[view](c, "GET /api/studies/"+v.ID, "", nil).Version; b.Loop(); version++ {
			e := edit{Version: &version, Action: "mark", At: "1", Text: []string{"!", "?"}[version%2]}
			if w := c.send("POST /api/studies/"+v.ID+"/edit", v.Token, e); w.Code != 200 {
				b.Fatal(w.Body)
			}
		}
	})
	b.Run("refusal", func(b *testing.B) {
		for b.Loop() {
			c.refused("POST /api/studies", "", source{PDN: shuffle + "1-5"}, 413, "at most")
		}
	})
}
