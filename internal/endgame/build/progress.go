package build

import (
	"time"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// Progress is how far a build has come.
type Progress struct {
	// Done goes from 0 to 1 over all the tables of the job's scope, so it goes on from where an earlier build stopped.
	Done float64
	// Left estimates the time to the end.
	Left time.Duration
}

// status counts the work of a build, by the time that it is expected to take.
type status struct {
	split index.Split // the one in hand
	// Of [plan.work], this build has generated some. Earlier builds had done what is resumed, and other shards what is shared.
	generated, resumed, shared time.Duration
}

// done returns the work that is behind the build.
func (s status) done() time.Duration { return s.generated + s.resumed + s.shared }

// timeLeft estimates the time to the end of all the work. The first tables are
// too small to tell this machine's pace, so that counts for more as work is done.
func (s status) timeLeft(work, elapsed time.Duration) time.Duration {
	prior := work / 50
	return time.Duration(float64(work-s.done()) * float64(elapsed+prior) / float64(max(s.generated+s.shared+prior, 1)))
}

// blockTime returns about how long a block of a split takes to generate, as measured on one core.
func blockTime(split index.Split) time.Duration {
	perBlock, grid := 24*time.Microsecond, split.Grid()
	if split.Kings == 0 || split.OtherKings == 0 {
		perBlock = 38 * time.Microsecond // crownings lead to far larger tables, which must be unpacked
	}
	// The lists of moves are made for each strip. With five pieces a side they are most of the work.
	const perStrip = 100 * time.Microsecond
	return perBlock + perStrip*time.Duration(grid.Rows.Strips+grid.Columns.Strips)/time.Duration(grid.Blocks())
}

func workOf(t index.Tile) time.Duration {
	return time.Duration(len(withMirror(t))*t.Blocks()) * blockTime(t.Split())
}

func (p pair) work() time.Duration { return time.Duration(p.blocks()) * blockTime(p.Split) }

func (p *plan) work() (total time.Duration) {
	for _, pair := range p.pairs {
		total += pair.work()
	}
	return total
}
