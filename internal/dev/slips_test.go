package main

import (
	"math/rand/v2"
	"testing"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

func TestAHastySearchSlipsMoreOften(t *testing.T) {
	judge, own := endgame.Open(endgame.Config{}), endgame.Open(endgame.Config{MaxPieces: 3})
	defer judge.Close()
	defer own.Close()
	hasty, careful := newSlipTest(judge, own, 1), newSlipTest(judge, own, 3000)
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		p := index.Random(index.Split{Kings: 1, Men: 2, OtherKings: 1, OtherMen: 1}, random)
		hasty.try(t.Context(), p)
		careful.try(t.Context(), p)
	}
	if h, c := hasty.byPieces[5], careful.byPieces[5]; h.positions != c.positions || h.slips <= c.slips {
		t.Errorf("the hasty search counts %+v, and the careful one %+v", h, c)
	}
}
