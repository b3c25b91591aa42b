package board_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

const crowded = "B:WK9,K10,K11,K17,K18,K19,K25,K26,K27:BK5,K6,K7,K8"

func TestLegalMoves(t *testing.T) {
	for _, test := range []struct{ name, fen, want string }{
		{"crowning ends the turn", "B:W26,27:B22", "22x31"},
		{"a king goes on from the far row", "B:W26,27:BK22", "22x31x24"},
		{"a capture continues", "B:W14,22:B9", "9x18x25"},
		{"the choice of capture is free", "B:W14,24:BK9,20", "20x27 9x18"},
		{"two routes between the same ends", "B:W14,15,22,23:B10", "10x17x26 10x19x26"},
		{"a ring is one move", "B:W14,15,22,23:BK10", "10x19x26x17x10"},
		{"a man does not capture backwards", "B:W6:B10", "10-14 10-15"},
		{"blocked", "B:W32:B28", ""},
		{"no pieces", "B:W32:B", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			p := testgames.Position(t, test.fen)
			var got []string
			for _, m := range p.Moves() {
				got = append(got, m.String())
			}
			slices.Sort(got)
			if strings.Join(got, " ") != test.want {
				t.Errorf("moves are %v, want %s", got, test.want)
			}
			if lost := board.NewGame(p).Status() == board.NoMoves; lost != (test.want == "") {
				t.Errorf("lost is %v", lost)
			}
		})
	}
}

func TestRoutesAndOutcomes(t *testing.T) {
	p := testgames.Position(t, crowded)
	routes := 0
	for _, m := range p.Moves() {
		routes += len(m.Routes())
	}
	if len(p.Moves()) != 24 || routes != 34 || p.Perft(1) != 34 || p.Perft(4) != 3416 {
		t.Errorf("%d outcomes, %d routes, perft %d and %d", len(p.Moves()), routes, p.Perft(1), p.Perft(4))
	}
}

// The counts are Aart Bik's (OEIS A133046).
var publishedPerft = []uint64{1, 7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564, 85242128, 388623673, 1766623630}

func TestPerft(t *testing.T) {
	for depth, want := range publishedPerft[:11] {
		if got := board.Start().Perft(depth); got != want {
			t.Errorf("perft %d is %d, want %d", depth, got, want)
		}
	}
}

func BenchmarkPerft10(b *testing.B) {
	for b.Loop() {
		board.Start().Perft(10)
	}
}

func TestParseMove(t *testing.T) {
	for _, test := range []struct{ fen, text, after string }{
		{"B:W26,27:B22", "22x31", "W:W27:BK31"},
		{"B:W14,22:B9", "9x25", "W:W:B25"},
		{"B:W14,22:B9", "09-18-25", "W:W:B25"},
		{"B:W32:B9", "9X13", "W:W32:B13"},
		{"B:W14,15,22,23:B10", "10x19x26", "W:W14,22:B26"},
		{"B:W14,15,22,23:BK10", "10x17x26x19x10", "W:W:BK10"},
		{"B:W14,15,22,23:BK10", "10x19x26x17x10", "W:W:BK10"},
		{"B:W14,15,22,23:BK10", "10x10", "W:W:BK10"},
		{"W:WK11:B6,7,14,15,16", "11x20", "B:WK20:B6,7,14,15"},
		{"W:W5:BK20", "5-1", "B:WK1:BK20"},
	} {
		if got := testgames.Game(t, test.fen, test.text).Position().String(); got != test.after {
			t.Errorf("%s in %s gives %s, want %s", test.text, test.fen, got, test.after)
		}
	}
}

func TestRefusedMoves(t *testing.T) {
	for _, test := range []struct {
		fen, text, cause string
		candidates       int
	}{
		{"B:W14,22:B9", "9x18", "unfinished capture 9x18: it goes on as 9x18x25", 1},
		{"B:W14,15,22,23:B10", "10x26", "ambiguous move 10x26: it could be 10x17x26 or 10x19x26", 2},
		{"B:W14,15,22,23:BK10", "10x17x26", "unfinished", 1},
		{"B:W14,22:B9", "9-13", "illegal move 9-13 in B:W14,22:B9: Black must capture: 9x18x25", 0},
		{"B:W14,22:B9", "9x17x25", "illegal move 9x17x25", 0},
		{"B:W26,27:B22", "22x31x24", "illegal", 0},
		{"B:W32:B28", "28-32", "Black has no legal move", 0},
		{"B:W32:B9", "9-33", "square 33 is outside 1-32", 0},
		{"B:W32:B9", "9", "not a move", 0},
		{"B:W32:B9", "9-", "not a move", 0},
		{"B:W32:B9", "e2e4", "not a move", 0},
		{"B:W32:B9", "", "not a move", 0},
	} {
		_, err := testgames.Position(t, test.fen).ParseMove(test.text)
		if err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("%q in %s: error %v, want %q", test.text, test.fen, err, test.cause)
		}
		if failure, ok := errors.AsType[*board.MoveError](err); ok && len(failure.Candidates) != test.candidates {
			t.Errorf("%q in %s: candidates %v", test.text, test.fen, failure.Candidates)
		}
	}
}

func TestMoveGenerationAllocatesNothing(t *testing.T) {
	room := make([]board.Move, 0, 64)
	for _, p := range []board.Position{board.Start(), testgames.Position(t, crowded)} {
		if allocations := testing.AllocsPerRun(10, func() { p.AppendMoves(room) }); allocations != 0 {
			t.Errorf("%v: %v allocations", p, allocations)
		}
	}
}

func Example() {
	game := board.NewGame(board.Start())
	for _, move := range []string{"11-15", "22-18"} {
		if err := game.PlayText(move); err != nil {
			fmt.Println(err)
		}
	}
	fmt.Print(game.Position().Diagram())
	fmt.Println(game.Position().Moves())
	// Output:
	// +-----------------+
	// |   w   w   w   w |     32  31  30  29
	// | w   w   w   w   |   28  27  26  25
	// |   w   w   .   w |     24  23  22  21
	// | .   .   w   .   |   20  19  18  17
	// |   .   b   .   . |     16  15  14  13
	// | b   .   b   b   |   12  11  10   9
	// |   b   b   b   b |      8   7   6   5
	// | b   b   b   b   |    4   3   2   1
	// +-----------------+
	// [15x22]
}
