// Package build makes endgame tables by retrograde analysis.
package build

import (
	"slices"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/solve"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// How far tables shrink, as measured on the six-piece set.
const (
	valuePlacesPerByte    = 60
	distancePlacesPerByte = 50
)

// Plan is the work that remains to complete the tables in a folder.
type Plan struct {
	where   store.Location
	threads int
	splits  []index.Split // each stands for its mirror too; in the order of solving
}

// NewPlan finds the tables of up to so many pieces that are missing or damaged.
func NewPlan(where store.Location, pieces, threads int) *Plan {
	plan := &Plan{where: where, threads: threads}
	for count := where.FirstOnDisk(); count <= pieces; count++ {
		faulty := func(id tablefile.ID) bool { return where.Folder(count).Check(id) != nil }
		for _, split := range index.Splits(count) {
			if split.Key() >= split.Mirror().Key() && slices.ContainsFunc(tablefile.TablesOf(withMirror(split)...), faulty) {
				plan.splits = append(plan.splits, split)
			}
		}
	}
	return plan
}

func withMirror(split index.Split) []index.Split {
	return slices.Compact([]index.Split{split, split.Mirror()})
}

// places returns the size of a split and its mirror.
func places(split index.Split) uint64 { return uint64(len(withMirror(split))) * split.Size() }

// Splits returns the number of splits to be solved.
func (p *Plan) Splits() int {
	count := 0
	for _, split := range p.splits {
		count += len(withMirror(split))
	}
	return count
}

// Places returns the amount of work, in the unit of [Observer.Progress].
func (p *Plan) Places() (total uint64) {
	for _, split := range p.splits {
		total += places(split)
	}
	return total
}

// DiskBytes estimates the size of the files to be written.
func (p *Plan) DiskBytes() (total uint64) {
	for _, split := range p.splits {
		if total += places(split) / valuePlacesPerByte; tablefile.StoresDistances(split) {
			total += places(split) / distancePlacesPerByte
		}
	}
	return total
}

// MemoryBytes estimates the most memory that the build needs at once.
func (p *Plan) MemoryBytes() (most uint64) {
	for _, split := range p.splits {
		need := places(split)/4 + p.solverBytes(split)
		if tablefile.StoresDistances(split) {
			need += places(split)
		}
		for _, other := range dependencies(split) {
			need += other.Size() / 4
		}
		most = max(most, need)
	}
	return most * 3 / 2 // room for garbage and the compressed tables
}

func (p *Plan) solverBytes(split index.Split) uint64 {
	if split.AllKings() == 0 {
		return 0
	}
	rows := solve.Field{Kings: [2]uint8{split.Kings, split.OtherKings}}.Rows()
	perRow := uint64(solve.RowBytes)
	if tablefile.StoresDistances(split) {
		perRow += 32
	}
	fields := index.Split{Men: split.Men, OtherMen: split.OtherMen}.Size()
	return min(uint64(p.threads), fields) * rows * perRow
}

// dependencies lists the splits that a split and its mirror can lead to: by a
// crowning, or by captures with any crownings on the way.
func dependencies(split index.Split) []index.Split {
	var needed []index.Split
	for _, s := range withMirror(split) {
		if s.Men > 0 {
			needed = append(needed, index.Split{Kings: s.OtherKings, Men: s.OtherMen, OtherKings: s.Kings + 1, OtherMen: s.Men - 1})
		}
	}
	for pieces := 2; pieces < split.Pieces(); pieces++ {
		for _, smaller := range index.Splits(pieces) {
			if within(smaller, split) || within(smaller.Mirror(), split) {
				needed = append(needed, smaller)
			}
		}
	}
	return needed
}

func within(small, large index.Split) bool {
	return small.Men <= large.Men && small.Men+small.Kings <= large.Men+large.Kings &&
		small.OtherMen <= large.OtherMen && small.OtherMen+small.OtherKings <= large.OtherMen+large.OtherKings
}
