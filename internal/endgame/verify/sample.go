package verify

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"sort"
	"sync/atomic"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
	"github.com/kelso-checkers/kelso/internal/endgame/probe"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

// drawsPerBlock is how many places are drawn from a block at once. Their
// successors share blocks, which makes a check many times cheaper.
const drawsPerBlock = 512

// checkSample checks random stored positions against their successors, each as
// likely as any other. For one win in each block it checks the stored distance too.
func (j Job) checkSample(ctx context.Context, out, log io.Writer) error {
	blocks, bar := newSampler(j.Scope), progress.New(log, "checking", j.Sample)
	var left atomic.Int64
	left.Store(j.Sample)
	err := j.share(ctx, bar, j.Threads, func(ctx context.Context, c *checker, _ int) error {
		random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
		for left.Load() > 0 && ctx.Err() == nil {
			positions := blocks.draw(random)
			wanted := left.Add(-int64(len(positions))) + int64(len(positions))
			positions = positions[:max(min(int64(len(positions)), wanted), 0)]
			if err := c.some(ctx, positions); err != nil {
				return err
			}
			bar.Add(int64(len(positions)))
		}
		return nil
	})
	if err == nil {
		_, err = fmt.Fprintf(out, "All %d random positions agree with their successors.\n", j.Sample)
	}
	return err
}

// sampler draws from all the blocks of a scope.
type sampler struct {
	splits []index.Split
	ends   []int // how many blocks there are up to each split's last
}

func newSampler(scope index.Scope) (s sampler) {
	total := 0
	for pieces := 2; pieces <= scope.Pieces; pieces++ {
		for _, split := range scope.Splits(pieces) {
			total += split.Grid().Blocks()
			s.splits, s.ends = append(s.splits, split), append(s.ends, total)
		}
	}
	return s
}

// draw returns the positions without a capture among some random places of a random block.
func (s sampler) draw(random *rand.Rand) (positions []board.Position) {
	number := random.IntN(s.ends[len(s.ends)-1])
	at := sort.SearchInts(s.ends, number+1)
	t, strip, word := s.splits[at].Grid().Locate(s.ends[at] - 1 - number)
	rows, columns := t.Rows.AppendPlacements(nil, strip*plane.Side, plane.Side), t.Columns.AppendPlacements(nil, word*plane.Side, plane.Side)
	for _, place := range random.Perm(tablefile.BlockPlaces)[:drawsPerBlock] {
		if row, column := place/plane.Side, place%plane.Side; row < len(rows) && column < len(columns) {
			if p, valid := columns[column].Against(rows[row]); valid && !p.HasCapture() {
				positions = append(positions, p)
			}
		}
	}
	return positions
}

func (c *checker) some(ctx context.Context, positions []board.Position) error {
	measured := false
	for _, p := range positions {
		value, err := c.value(p)
		if err == nil && !measured && value == board.Win && c.values.HasDistances(index.SplitOf(p)) {
			measured, err = true, c.distanceFollows(ctx, p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// distanceFollows checks a win's distance against those two plies on.
func (c *checker) distanceFollows(ctx context.Context, p board.Position) error {
	want := probe.LongestDistance
	for _, m := range p.Moves() {
		if next := p.Play(m); c.values.Value(next) == board.Loss {
			after := 0
			if p.Reversible(m) {
				after, _ = c.distances.Distance(ctx, next)
			}
			want = min(want, 1+after)
		}
	}
	if got, _ := c.distances.Distance(ctx, p); got != want {
		return c.fault(tablefile.Distances, index.SplitOf(p), fmt.Errorf("%v is stored as %d plies, but its moves give %d", p, got, want))
	}
	return nil
}
