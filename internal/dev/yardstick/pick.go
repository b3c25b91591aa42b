package yardstick

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

// Picker finds hard only moves among positions that large tables judge.
//
// Cases chosen because one setting fails them would flatter every other. So they
// are chosen by searches that nobody compares: one that prunes nothing, and one
// with a faulty evaluation.
type Picker struct {
	judge    *endgame.Prober
	own      *endgame.Tables
	searcher *search.Searcher
	nodes    uint64
	seen     map[board.Position]bool
}

// NewPicker returns a picker of positions that searches of so many nodes, with the tables own, get wrong.
func NewPicker(judge, own *endgame.Tables, nodes uint64) *Picker {
	return &Picker{judge.NewProber(), own, search.New(tt.New(256 << 10)), nodes, map[board.Position]bool{}}
}

// PickFrom returns the first case in a game, since those of one ending are much
// alike. It plays on from the end of the record, quickly and with errors.
func (p *Picker) PickFrom(ctx context.Context, game *board.Game) (c Case, found bool) {
	const nodes, noise, longest = 400, 10, 60
	for ply, last := 0, game.Plies()+longest; ply < last && !p.own.Covers(game.PositionAt(ply)) && ctx.Err() == nil; ply++ {
		if c, found = p.pick(ctx, game.PositionAt(ply)); found {
			break
		}
		if ply == game.Plies() {
			p.searcher.Tune(tuning.Default())
			best := p.searcher.Search(ctx, search.Request{Game: game, Limits: search.Limits{Nodes: nodes}, Noise: noise}).Best()
			if game.Status() != board.InPlay || game.Play(best) != nil {
				break
			}
		}
	}
	return c, found && ctx.Err() == nil
}

// PickAtRandom returns a case of so many pieces, divided as evenly as may be.
func (p *Picker) PickAtRandom(ctx context.Context, pieces int, random *rand.Rand) (c Case, found bool) {
	for !found && ctx.Err() == nil {
		own := (pieces + random.IntN(2)) / 2
		kings, otherKings := random.IntN(own), random.IntN(pieces-own)
		split := index.Split{Kings: uint8(kings), Men: uint8(own - kings), OtherKings: uint8(otherKings), OtherMen: uint8(pieces - own - otherKings)}
		c, found = p.pick(ctx, index.Random(split, random))
	}
	return c, ctx.Err() == nil
}

// pick returns a case if the position is new, one move alone wins or saves it, and that move is hard to find.
func (p *Picker) pick(ctx context.Context, position board.Position) (c Case, found bool) {
	c = Case{Position: position, Value: p.judge.Probe(position)}
	if c.Value <= board.Loss || p.own.Covers(position) || p.seen[position] {
		return c, false
	}
	p.seen[position] = true
	c.Keys = slices.DeleteFunc(position.Moves(), func(m board.Move) bool { return p.judge.Probe(position.Play(m)).Opposite() != c.Value })
	if len(c.Keys) != 1 || len(position.Moves()) < 3 {
		return c, false
	}
	const noise = 6
	return c, p.fails(ctx, c, tuning.Tuned(), noise) && p.fails(ctx, c, tuning.Exhaustive(), 0)
}

func (p *Picker) fails(ctx context.Context, c Case, constants tuning.Constants, noise int) bool {
	p.searcher.Reset()
	p.searcher.Tune(tuning.Set{Play: constants})
	request := search.Request{Game: board.NewGame(c.Position), Limits: search.Limits{Nodes: p.nodes}, Tables: p.own, Noise: noise}
	return p.searcher.Search(ctx, request).Best() != c.Keys[0]
}
