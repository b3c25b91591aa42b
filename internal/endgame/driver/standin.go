package driver

import (
	"sync"

	"github.com/kelso-checkers/kelso/board"
)

// StandIn returns a source that answers from Kelso's own tables, for tests and
// measurements. Like the library, it is not to be believed if either side could capture.
func StandIn(probe func(board.Position) board.Value, pieces, side int) *Source {
	var mu sync.Mutex
	return &Source{Owner: "a stand-in's", Pieces: pieces, Side: side, Close: func() {}, Lookup: func(p board.Position, _ bool) (Answer, error) {
		if !isCalm(p) {
			return Win + Answer(p.Hash()%3), nil
		}
		mu.Lock()
		defer mu.Unlock()
		return [...]Answer{board.Unknown: Unavailable, board.Loss: Loss, board.Draw: Draw, board.Win: Win}[probe(p)], nil
	}}
}
