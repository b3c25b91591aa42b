package review

import (
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/engine"
)

func TestNoBallotIsMarked(t *testing.T) {
	e, spared := newEngine(t), 0
	for _, ballot := range book.Ballots() {
		moves, err := Game(t.Context(), e, Request{Game: ballot.Game(), Limits: engine.Limits{Nodes: 1000}})
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range moves {
			if m.Mark != "" || m.Losing {
				t.Errorf("ballot %d: got %+v", ballot.Number, m.Record())
			} else if m.markByCost() != "" {
				spared++
			}
		}
	}
	if spared == 0 {
		t.Error("no move cost enough to be marked")
	}
}

func TestABookMoveYieldsOnlyToADeeperSearch(t *testing.T) {
	position := read(t, "9-13 22-18 10-14 18x9 5x14").Final()
	known := book.Embedded().Moves(position)
	best, worst := known[0], known[len(known)-1]
	if best.Selection != book.Best || worst.Selection != book.None {
		t.Fatalf("the book has %+v", known)
	}
	for _, c := range []struct {
		move   board.Move
		nodes  uint64
		proven board.Value
		want   string
	}{
		{best.Move, 400_000, board.Unknown, ""},
		{best.Move, 1 << 40, board.Unknown, Blunder},
		{best.Move, 1000, board.Loss, Blunder},
		{worst.Move, 1000, board.Unknown, Blunder},
	} {
		played := Line{engine.Line{Score: -200, Moves: []board.Move{c.move}, Proven: c.proven}, engine.Chances{Loss: 1}, c.nodes}
		if got := (Move{Position: position, Played: played, Best: drawn(nil)}).earnedMark(); got != c.want {
			t.Errorf("%+v: got the mark %q", c, got)
		}
	}
}
