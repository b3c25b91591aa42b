package board

import (
	"strconv"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Move is one turn: a step, or a whole capture. Two routes that move the same
// piece to the same square and take the same pieces are one Move, so moves can
// be compared with ==. The zero Move stands for no move.
type Move struct {
	// The origin's bit index, the destination's above it at bit 8, and the
	// captured squares in the high half.
	packed uint64
}

func newMove(from, to int, captured uint32) Move {
	return Move{uint64(from) | uint64(to)<<8 | uint64(captured)<<32}
}

// IsZero reports whether m stands for no move.
func (m Move) IsZero() bool { return m.packed == 0 }

// From returns the square that the piece leaves.
func (m Move) From() Square { return Square(m.packed&31) + 1 }

// To returns the square on which the piece ends.
func (m Move) To() Square { return Square(m.packed>>8&31) + 1 }

// Captured returns the squares of the pieces taken: bit n-1 stands for square n.
func (m Move) Captured() uint32 { return uint32(m.packed >> 32) }

// IsCapture reports whether the move takes a piece.
func (m Move) IsCapture() bool { return m.Captured() != 0 }

func (m Move) fromSet() uint32 { return 1 << (m.packed & 31) }
func (m Move) toSet() uint32   { return 1 << (m.packed >> 8 & 31) }

// Routes returns each way to play the move, as its origin and every landing
// square. Only a king that closes a ring has more than one.
func (m Move) Routes() [][]Square {
	if m.IsZero() {
		return nil
	}
	if !m.IsCapture() {
		return [][]Square{{m.From(), m.To()}}
	}
	return appendRoutes(nil, []Square{m.From()}, m.Captured(), m.To())
}

// appendRoutes adds every continuation of route that jumps all the victims and stops on end.
func appendRoutes(routes [][]Square, route []Square, victims uint32, end Square) [][]Square {
	at := route[len(route)-1]
	if victims == 0 && at == end {
		return append(routes, route)
	}
	for _, j := range jumpsFrom(at.set()) {
		if j.over&victims != 0 && j.landing != 0 {
			longer := append(route[:len(route):len(route)], firstSquare(j.landing))
			routes = appendRoutes(routes, longer, victims&^j.over, end)
		}
	}
	return routes
}

// jump is one hop: the square passed over and the square reached, each as a
// set that is empty when the hop would leave the board.
type jump struct{ over, landing uint32 }

// jumpsFrom returns the four hops from the one square in the set.
func jumpsFrom(at uint32) [4]jump {
	up, down := bitboard.SlantUp(at), bitboard.SlantDown(at)
	return [4]jump{
		{up, up << 4},
		{at << 4, bitboard.SlantUp(at << 4)},
		{down, down >> 4},
		{at >> 4, bitboard.SlantDown(at >> 4)},
	}
}

// String returns "11-15" for a step, "9x18x25" with every landing square for a
// capture, and "(none)" for the zero Move.
func (m Move) String() string {
	if m.IsZero() {
		return "(none)"
	}
	separator := byte('-')
	if m.IsCapture() {
		separator = 'x'
	}
	return formatRoute(m.Routes()[0], separator)
}

func formatRoute(route []Square, separator byte) string {
	text := make([]byte, 0, 32)
	for i, square := range route {
		if i > 0 {
			text = append(text, separator)
		}
		text = strconv.AppendInt(text, int64(square), 10)
	}
	return string(text)
}
