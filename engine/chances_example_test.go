package engine_test

import (
	"context"
	"fmt"
	"log"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

func ExampleChancesOf() {
	e := engine.New()
	defer e.Close()
	game := board.NewGame(board.Start())
	result, err := e.Search(context.Background(), engine.Request{Game: game, Limits: engine.Limits{Nodes: 50000}, Analysis: true})
	if err != nil {
		log.Fatal(err)
	}
	chances := engine.ChancesOf(game.Position(), result)
	fmt.Println("likelier drawn than not:", chances.Draw > 0.5)
	fmt.Println("certain:", chances.Draw == 1)
	// Output:
	// likelier drawn than not: true
	// certain: false
}
