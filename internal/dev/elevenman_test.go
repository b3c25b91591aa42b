package main

import (
	"io"
	"testing"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
)

func TestTheWorstBarredOpeningIsLopsided(t *testing.T) {
	judge := openingJudge{engine: engine.New(), nodes: 2000}
	defer judge.engine.Close()
	all := ballots.ThreeMoveDeck(ballots.Barred)
	worst, oldFaithful, whiteDoctor := all[45-1], all[126-1], all[68-1]
	lopsided, err := judge.findLopsided(t.Context(), []ballots.Opening{oldFaithful, worst}, []ballots.Opening{whiteDoctor}, io.Discard)
	if err != nil || len(lopsided) != 1 || lopsided[0].Number != worst.Number {
		t.Errorf("got %v and %v", lopsided, err)
	}
}
