package endgame_test

import (
	"context"
	"fmt"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
)

func Example() {
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	prober := tables.NewProber()

	position, _ := board.ParseFEN("B:WK13:BK1")
	plies, _ := prober.Distance(context.Background(), position)
	fmt.Println(prober.Probe(position), plies)
	// Output: win 11
}
