package protocol_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/protocol"
)

func ExampleServe() {
	player := engine.New()
	defer player.Close()

	commands := strings.NewReader("position startpos moves 11-15 22-18\nmoves\nisready\n")
	if err := protocol.Serve(context.Background(), player, commands, os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 15x22
	// readyok
}
