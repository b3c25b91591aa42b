package pdn_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/pdn"
)

func ExampleReader() {
	file := strings.NewReader(`[Black "Ann"]
1. 11-15 22-18 2. 15x22 25x18 1-0

[Black "Bob"]
1. 11-15 22-18 2. 15-92 *

[Black "Cy"]
1. 9-13 1/2-1/2`)

	for game, err := range pdn.NewReader(file).All() {
		if err != nil {
			fmt.Println(err) // the other games are still read
			continue
		}
		fmt.Println(game.Tag("Black"), game.Result(board.Black), game.Replay().Moves())
	}
	// Output:
	// Ann win [11-15 22-18 15x22 25x18]
	// line 4: game 2: line 5, ply 3 (15-92): square 92 is outside 1-32; only a 10x10 board has more
	// Cy draw [9-13]
}

func ExamplePly_Variations() {
	game, err := pdn.NewReader(strings.NewReader("1. 11-15 23-19 {Sound.} (22-18! {The Single Corner.} 15x22) *")).Read()
	if err != nil {
		log.Fatal(err)
	}
	var show func(line *pdn.Line, indent string)
	show = func(line *pdn.Line, indent string) {
		for _, ply := range line.Plies() {
			fmt.Printf("%s%v%s %q\n", indent, ply.Move(), ply.Mark(), ply.Comments())
			for _, variation := range ply.Variations() {
				show(variation, indent+"  ")
			}
		}
	}
	show(game.Main(), "")
	// Output:
	// 11-15 []
	// 23-19 ["Sound."]
	//   22-18! ["The Single Corner."]
	//   15x22 []
}

func ExampleWrite() {
	play := func(line *pdn.Line, text string) *pdn.Ply {
		move, err := line.End().ParseMove(text)
		if err != nil {
			log.Fatal(err)
		}
		ply, err := line.Play(move)
		if err != nil {
			log.Fatal(err)
		}
		return ply
	}
	game := pdn.NewGame(board.Start())
	game.SetTag("Event", "First lesson")
	first := play(game.Main(), "11-15")
	play(first.AddVariation(), "9-14")
	first.AddComment("Old Faithful.")
	play(game.Main(), "23-19")

	if err := pdn.Write(os.Stdout, game); err != nil {
		log.Fatal(err)
	}
	// Output:
	// [Event "First lesson"]
	// [GameType "21"]
	//
	// 1. 11-15 (1. 9-14) {Old Faithful.} 23-19 *
}
