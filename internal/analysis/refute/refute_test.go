package refute

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
)

func movesOf(t *testing.T, p board.Position, text string) (moves []board.Move) {
	t.Helper()
	for word := range strings.FieldsSeq(text) {
		m, err := p.ParseMove(word)
		if err != nil {
			t.Fatal(err)
		}
		moves, p = append(moves, m), p.Play(m)
	}
	return moves
}

func TestEachKindOfDamage(t *testing.T) {
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	// A bar in the line is where the refutation should end.
	for _, c := range []struct {
		fen, line, better string
		leaves            board.Value
		want              string
	}{
		{
			fen: "B:W13,19,20,21,24,25,30,32:B4,5,6,8,10,11,12,14", line: "14-18 20-16 11x27 32x7 | 5-9",
			want: "White has a shot: 20-16 gives two and takes three.",
		},
		{
			fen: "B:W9,13,22,26,27,28,30,32:B1,2,4,7,12,15,20,21", line: "1-5 22-17 5x14 17x3 |",
			want: "White has a shot: 22-17 gives one and takes two, and crowns a man.",
		},
		{
			fen: "B:W21,22,24,25,29,30,31,32:B1,2,4,6,9,12,13,16", line: "9-14 22-17 13x22 25x9 6x13 24-20 | 16-19",
			leaves: board.Loss, want: "White has a shot: 22-17 gives two and takes two.",
		},
		// White still stands well, so two for two is only an exchange.
		{fen: "W:W21,23,24,25,30,31,32:B1,7,10,12,13,14,15", line: "25-22 14-18 23x14 10x17x26 30x23 1-6 32-27 7-10 |"},
		// The move lets a win go. A man that is offered long afterwards is not why.
		{
			fen: "B:W19,21,22,23,24,25,26,28,30,31:B1,2,3,6,7,10,12,13,14,15", leaves: board.Draw,
			line: "6-9 19-16 12x19 23x16 1-5 31-27 14-17 21x14 10x17 24-20 17-21 16-11 7x16 20x11 9-14 27-23 5-9 23-18 14x23 26x19x10 |",
		},
		{
			fen: "W:W20,21,23,25,26,27,28,29,30,32:B1,2,3,4,6,8,9,11,12,14", line: "23-18 14x23 27x18 11-16 20x11 8x31 |",
			want: "In the captures that follow, Black gives two and takes four.",
		},
		{fen: "W:W27,31:B5,17,19", line: "27-24 19x28 | 31-27", want: "Black takes one at once, with 19x28."},
		// White gives men later on, but only in a shot that wins them back.
		{
			fen: "B:W19,20,21,22,23,24,25,27,29,30,32:B1,3,5,7,9,10,11,12,14,15,18", line: "12-16 19x12 | 9-13 22-17 13x22 20-16 11x20 21-17 14x21 23x14 10x17 25x2",
			want: "White takes one at once, with 19x12.",
		},
		{
			fen: "W:WK11,13,17,28:B6,K18,20,26", line: "11-8 26-30 8-11 30-25 11-7 25-21 17-14 18x9 |",
			want: "White's man on 17 cannot be saved.",
		},
		{
			fen: "W:W9,13,17,21,22:B2,6,10,11,24", line: "22-18 10-15 9-5 15x22 |",
			want: "In this line, White loses the man that is now on 18.",
		},
		{
			fen: "W:W16,17,21,25,26,31,32:B1,2,8,9,10,14,15", line: "26-23 9-13 16-11 13x29 11x4 |",
			want: "In this line, Black gives one and takes two.",
		},
		// An exchange on the way is not counted as part of a shot.
		{
			fen: "B:WK3,16,21,31,32:B2,6,15,19,22", line: "15-18 16-11 19-23 3-8 23-26 11-7 2x11 8x15 26-30 32-28 30-26 28-24 26-23 24-20 6-10 15x6 |",
			leaves: board.Loss, want: "In this line, Black loses the man that is now on 6.",
		},
		// The man on 26 is the last to go, but it has taken two.
		{
			fen: "W:W18,20,21,22,23,25,26,28,29,30,31,32:B1,2,3,5,6,7,8,9,11,12,14,15", line: "20-16 12x19 23x16 14x23 26x10 11x20 22-17 6x15 |",
			want: "In this line, White loses a piece.",
		},
		// A waiting move is no shot.
		{fen: "B:W19,21,22,23,27,28,30,31,32:B1,2,5,7,10,11,12,13,16", line: "11-15 30-26 15x24 27x11 7x16 28-24 |"},
		// The better move loses the man too, so that is not the difference.
		{fen: "W:W9,13,17,21,22:B2,6,10,11,24", line: "22-18 10-15 9-5 15x22 |", better: "17-14 10x17x26"},
		{
			fen: "B:W10,20,21,22,23,25,26,27,28,30:B1,3,4,9,11,12,13,14,15,16", line: "4-8 10-6 1x10 27-24 3-7 24-19 15x24 28x19 | 11-15 20x2 15x24 2-6 24-27 6x15",
			want: "This line leaves Black no safe move: each one gives up a piece.",
		},
		{fen: "B:W30,32:B24", line: "24-28 30-26 |", want: "This line leaves Black blocked, with no move."},
		{fen: "B:W14,30,32:B1,4,12", line: "1-5 14-10 4-8 10-6 8-11 6-2 |", want: "Black cannot stop White from getting a king."},
		{fen: "B:W14,30,32:B3,4,12", line: "3-8 14-10 8-11 10-7 4-8 7-2 |", want: "Black cannot stop White from getting a king."},
		// No move could have stopped it.
		{fen: "B:W5,30,32:B3,4,12", line: "3-8 5-1 |", better: "4-8 30-26"},
		{fen: "B:W18,30,32:B1,2,3", line: "1-5 18-15 2-6 15-11 6-9 30-26 3-8 11x4 |", want: "In this line, Black loses the man that is now on 3."},
		{fen: "B:W18,30,32:B1,2,3", line: "1-5 18-14 3-8 14-10 8-12 30-26 2-7 10x3 |", want: "In this line, Black loses the man that is now on 2."},
		{fen: "B:W18,30,32:B1,2,7", line: "7-11 18-14 1-5 14-10 5-9 30-26 9-13 32-27 | 11-16"},
		{fen: "B:W18,30,32:B1,5,6", line: "5-9 18-15 9-13 15-11 6-9 11-7 1-5 7-3 |", leaves: board.Loss, want: "In this line, White gets through to the first king."},
		{
			fen: "B:WK7,K10,K18,K22:BK20,K31,K32", line: "32-27 10-15 27-32 22-26 31x22 18x25 | 32-27", leaves: board.Loss,
			want: "This line comes down to three against two, which the endgame tables show is a win for White.",
		},
		// The caller expects a draw, so the line is at fault, and the tables are not quoted.
		{fen: "B:WK7,K10,K18,K22:BK20,K31,K32", line: "32-27 10-15 27-32 22-26 31x22 18x25 32-27 |", leaves: board.Draw},
		{fen: "B:WK1,K5:BK28,K32", line: "32-27 1-6 |", leaves: board.Draw, want: "The endgame tables show that White now draws."},
	} {
		p, err := board.ParseFEN(c.fen)
		if err != nil {
			t.Fatal(err)
		}
		shown, rest, _ := strings.Cut(c.line, "|")
		got := Explain(Mistake{p, movesOf(t, p, shown+rest), movesOf(t, p, c.better), tables.NewProber().Probe, c.leaves})
		if got.Reason != c.want || len(got.Moves) != len(strings.Fields(shown))-1 || IsReason(got.Reason) != (c.want != "") {
			t.Errorf("%s %s: got %q after %v, want %q", c.fen, c.line, got.Reason, got.Moves, c.want)
		}
	}
}
