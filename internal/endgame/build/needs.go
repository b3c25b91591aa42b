package build

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/retro"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

const (
	// programBytes is the memory that is in use before any table.
	programBytes = 24 << 20
	// Of the rest, this many eighths hold live data. The others let garbage wait for the collector.
	liveEighths = 7
	// A cache may be this many times smaller than all that a pair leads to.
	// Below that, unpacking the same tiles again would be most of the work.
	leastCacheShare = 8
	// Lists of moves are needed again sooner than tiles, so more of them are kept.
	leastListShare = 5
)

// Cost is about what a build takes on an ordinary machine.
type Cost struct {
	DiskBytes int64
	Time      time.Duration
	// Begun says that some tables of the scope's largest size, or drafts of them, are there.
	Begun bool
}

// Estimate returns the cost of the tables that a folder lacks. It is quick, because it checks no file.
func Estimate(where store.Location, scope index.Scope) Cost {
	if where.Dir == store.DefaultDir() {
		where.Dir = presentHome()
	}
	todo, begun := fullPlan(where, scope), false
	todo.pairs = slices.DeleteFunc(todo.pairs, func(p pair) bool {
		table := filepath.Join(where.Dir, tablefile.ID{Split: p.Split}.FileName())
		done := exists(table)
		begun = begun || p.Pieces() == scope.Pieces && (done || exists(table+draftSuffix))
		return done
	})
	return Cost{DiskBytes: todo.diskBytes(), Time: todo.work(), Begun: begun}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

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

// tableBytes goes by the bytes that a block has been measured to take. The
// further one side is ahead, the more alike the values are.
func tableBytes(id tablefile.ID) int64 {
	lead, perBlock := id.Split.Mover().Pieces()-id.Split.Other().Pieces(), 4
	switch {
	case id.Kind == tablefile.Distances:
		perBlock = [...]int{2, 50, 250, 90}[min(max(lead+1, 0), 3)]
	case lead == 0 && id.Split.Pieces() <= index.WholePieces:
		perBlock = 115
	case lead == 0:
		perBlock = 72
	case max(lead, -lead) == 1:
		perBlock = 45
	}
	return int64(id.Split.Grid().Blocks()) * int64(perBlock)
}

// memoryBytes returns the least memory in which the plan can be carried out, and the most that helps so many threads.
func (p *plan) memoryBytes(threads int) (least, useful int64) {
	for _, pair := range p.pairs {
		generator, cache := pair.generatorBytes(), pair.cacheBytes()
		least = max(least, generator+pair.leastCacheBytes())
		useful = max(useful, int64(min(threads, pair.widestWave()))*generator+cache)
	}
	return programBytes + least*8/liveEighths + 1, programBytes + useful*8/liveEighths + 1
}

// share divides memory between threads and the cache.
func (p pair) share(memory int64, threads int) (generators int, cache int64) {
	live, generator := (memory-programBytes)*liveEighths/8, p.generatorBytes()
	// Generators beyond the first may not take more than the cache gets.
	spare := live - max(p.leastCacheBytes(), min(p.cacheBytes(), live/2))
	generators = max(min(threads, p.widestWave(), int(spare/generator)), 1)
	return generators, live - int64(generators)*generator
}

func (p pair) widestWave() (tiles int) {
	for _, wave := range p.waves() {
		tiles = max(tiles, len(wave))
	}
	return tiles
}

func (p pair) generatorBytes() (most int64) {
	for _, wave := range p.waves() {
		for _, t := range wave {
			most = max(most, retro.GeneratorBytes(t))
		}
	}
	return most
}

// cacheBytes returns the room in which nothing has to be made twice for the pair.
func (p pair) cacheBytes() int64 { return p.tileBytes() + p.listBytes() }

func (p pair) leastCacheBytes() int64 {
	const enough = 64 << 20
	return p.tileBytes()/leastCacheShare + max(min(p.listBytes(), enough), p.listBytes()/leastListShare)
}

// listBytes returns the size of the pair's lists of moves. With five pieces a side they outweigh the tiles.
func (p pair) listBytes() int64 {
	const perStrip = 64 << 10
	return perStrip * int64(p.Grid().Rows.Strips+p.Grid().Columns.Strips)
}

// tileBytes returns about how much is unpacked in the course of generating the
// pair: the tables that one move leads to, and a few waves of its own.
func (p pair) tileBytes() int64 {
	bytes := p.blocks() / 2
	for pieces := 2; pieces < p.Pieces(); pieces++ {
		for _, smaller := range index.Splits(pieces) {
			if p.leadsTo(pair{smaller}) && smaller.AllKings() <= p.AllKings()+1 {
				bytes += int64(smaller.Grid().Blocks())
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
