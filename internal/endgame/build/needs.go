package build

import (
	"os"
	"path/filepath"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/retro"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

const (
	// programBytes is the memory that is in use before any table.
	programBytes = 24 << 20
	// Of the rest, this many eighths hold live data. The others let garbage wait for the collector.
	liveEighths = 7
	// A shelf may be this many times smaller than all that a pair leads to.
	// Below that, unpacking the same tiles again would be most of the work.
	leastShelfShare = 8
	// Lists of moves are needed again sooner than tiles, so more of them are kept.
	leastListShare = 5
)

// diskBytes estimates the size of what has yet to be written.
func (p *plan) diskBytes() (total int64) {
	for _, pair := range p.pairs {
		for _, id := range pair.tables() {
			bytes := tableBytes(id)
			if draft, err := os.Stat(filepath.Join(p.where.Dir, id.FileName()+draftSuffix)); err == nil {
				bytes -= min(bytes, draft.Size())
			}
			total += bytes
		}
	}
	return total
}

// tableBytes goes by the bytes that a patch has been measured to take. The
// further one side is ahead, the more alike the values are.
func tableBytes(id tablefile.ID) int64 {
	lead, perPatch := id.Split.Mover().Pieces()-id.Split.Other().Pieces(), 4
	switch {
	case id.Kind == tablefile.Distances:
		perPatch = [...]int{2, 50, 250, 90}[min(max(lead+1, 0), 3)]
	case lead == 0 && id.Split.Pieces() <= index.WholePieces:
		perPatch = 115
	case lead == 0:
		perPatch = 72
	case max(lead, -lead) == 1:
		perPatch = 45
	}
	return int64(id.Split.Grid().Patches()) * int64(perPatch)
}

// memoryBytes returns the least memory in which the plan can be carried out, and the most that helps so many threads.
func (p *plan) memoryBytes(threads int) (least, useful int64) {
	for _, pair := range p.pairs {
		solver, shelf := pair.solverBytes(), pair.shelfBytes()
		least = max(least, solver+pair.leastShelfBytes())
		useful = max(useful, int64(min(threads, pair.widestWave()))*solver+shelf)
	}
	return programBytes + least*8/liveEighths + 1, programBytes + useful*8/liveEighths + 1
}

// share divides memory between threads and the shelf.
func (p pair) share(memory int64, threads int) (solvers int, shelf int64) {
	live, solver := (memory-programBytes)*liveEighths/8, p.solverBytes()
	// Solvers beyond the first may not take more than the shelf gets.
	spare := live - max(p.leastShelfBytes(), min(p.shelfBytes(), live/2))
	solvers = max(min(threads, p.widestWave(), int(spare/solver)), 1)
	return solvers, live - int64(solvers)*solver
}

func (p pair) widestWave() (tiles int) {
	for _, wave := range p.waves() {
		tiles = max(tiles, len(wave))
	}
	return tiles
}

func (p pair) solverBytes() (most int64) {
	for _, wave := range p.waves() {
		for _, t := range wave {
			most = max(most, retro.SolverBytes(t))
		}
	}
	return most
}

// shelfBytes returns the room in which nothing has to be made twice for the pair.
func (p pair) shelfBytes() int64 { return p.tileBytes() + p.listBytes() }

func (p pair) leastShelfBytes() int64 {
	const enough = 64 << 20
	return p.tileBytes()/leastShelfShare + max(min(p.listBytes(), enough), p.listBytes()/leastListShare)
}

// listBytes returns the size of the pair's lists of moves. With five pieces a side they outweigh the tiles.
func (p pair) listBytes() int64 {
	const perStrip = 64 << 10
	return perStrip * int64(p.Grid().Rows.Strips+p.Grid().Columns.Strips)
}

// tileBytes returns about how much is unpacked in the course of solving the
// pair: the tables that one move leads to, and a few waves of its own.
func (p pair) tileBytes() int64 {
	bytes := p.work() / 2
	for pieces := 2; pieces < p.Pieces(); pieces++ {
		for _, smaller := range index.Splits(pieces) {
			if p.leadsTo(pair{smaller}) && smaller.AllKings() <= p.AllKings()+1 {
				bytes += int64(smaller.Grid().Patches())
			}
		}
	}
	return bytes * tablefile.BlockBytes
}

// freeDiskBytes returns the room on the disk that has the plan's folder, or will have it.
func (p *plan) freeDiskBytes() (free int64, known bool) {
	for dir := filepath.Clean(p.where.Dir); ; dir = filepath.Dir(dir) {
		if free, err := freeBytes(dir); err == nil || dir == filepath.Dir(dir) {
			return free, err == nil
		}
	}
}
