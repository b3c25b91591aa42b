package build

import (
	"slices"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// plan is the work that remains to complete the tables in a folder.
type plan struct {
	where store.Location
	pairs []pair // in an order in which they can be generated
}

// newPlan finds the tables of a scope that are missing or damaged.
func newPlan(where store.Location, scope index.Scope) *plan {
	made := fullPlan(where, scope)
	made.pairs = slices.DeleteFunc(made.pairs, made.sound)
	return made
}

// fullPlan has all the tables of a scope.
func fullPlan(where store.Location, scope index.Scope) *plan {
	made := &plan{where: where}
	for pieces := where.FirstOnDisk(); pieces <= scope.Pieces; pieces++ {
		for _, split := range scope.Splits(pieces) {
			if split.Key() >= split.Mirror().Key() {
				made.pairs = append(made.pairs, pair{split})
			}
		}
	}
	return made
}

func (p *plan) sound(of pair) bool {
	return !slices.ContainsFunc(of.splits(), func(split index.Split) bool { return len(p.where.Faults(split)) > 0 })
}

// splits returns the number of splits to be generated.
func (p *plan) splits() (count int) {
	for _, pair := range p.pairs {
		count += len(pair.splits())
	}
	return count
}

// pair is a split and its mirror, which moves lead back and forth between. They are generated together.
type pair struct{ index.Split }

func (p pair) splits() []index.Split { return slices.Compact([]index.Split{p.Split, p.Mirror()}) }

func (p pair) tables() []tablefile.ID { return tablefile.TablesOf(p.splits()...) }

func (p pair) blocks() int64 { return int64(len(p.splits())) * int64(p.Grid().Blocks()) }

// waves groups the tiles, each of which stands for its mirror too, with the men
// furthest advanced first. A step of a man leads to an earlier wave, so the
// tiles of one wave are independent.
func (p pair) waves() [][]index.Tile {
	waves, grid := make([][]index.Tile, 6*p.AllMen()+1), p.Grid()
	for number := range grid.Tiles() {
		if t := grid.Tile(number); p.Split != p.Mirror() || t.Rows.Number <= t.Columns.Number {
			waves[waveOf(t)] = append(waves[waveOf(t)], t)
		}
	}
	return waves
}

func waveOf(t index.Tile) int { return 6*t.Split().AllMen() - t.Rows.Advance - t.Columns.Advance }

func withMirror(t index.Tile) []index.Tile { return slices.Compact([]index.Tile{t, t.Mirror()}) }

// leadsTo reports whether play can go from the pair to another, by captures and crownings.
func (p pair) leadsTo(other pair) bool {
	return p != other && (within(other.Split, p.Split) || within(other.Mirror(), p.Split))
}

func within(small, large index.Split) bool {
	return small.Men <= large.Men && small.Mover().Pieces() <= large.Mover().Pieces() &&
		small.OtherMen <= large.OtherMen && small.Other().Pieces() <= large.Other().Pieces()
}
