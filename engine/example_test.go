package engine_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// Black gives up one man to take two.
func Example() {
	position, err := board.ParseFEN("B:W22,24:B6,10,14")
	if err != nil {
		log.Fatal(err)
	}
	player := engine.New()
	defer player.Close()
	if err := player.SetOption("Hash", "16"); err != nil {
		log.Fatal(err)
	}

	result, err := player.Search(context.Background(), engine.Request{
		Game:   board.NewGame(position),
		Limits: engine.Limits{Depth: 12},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Lines[0].Moves, result.Score())
	// Output: [14-18 22x15 10x19x28] mate 2
}
