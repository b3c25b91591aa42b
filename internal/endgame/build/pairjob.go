package build

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/retro"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// syncEvery is about the most work that a power cut can lose.
const syncEvery = 30 * time.Second

// pairJob is the making of one pair.
type pairJob struct {
	*builder
	pair
	outputs    []*output
	generators chan *retro.Generator // those that are idle
	synced     time.Time
}

func (j *pairJob) generate(ctx context.Context) error {
	generators, room := j.share(j.Memory, j.Threads)
	j.cache.Resize(room)
	j.generators, j.synced = make(chan *retro.Generator, generators), time.Now()
	for range generators {
		j.generators <- retro.NewGenerator(j.cache)
	}
	for _, wave := range j.waves() {
		if err := j.generateWave(ctx, slices.DeleteFunc(wave, j.resumed)); err != nil {
			return err
		}
	}
	return nil
}

// resumed reports whether an earlier build has saved a tile, and counts it if so.
func (j *pairJob) resumed(t index.Tile) bool {
	for _, o := range j.outputs {
		if slices.ContainsFunc(withMirror(t), func(t index.Tile) bool { return t.Split() == o.id.Split && !o.Has(t) }) {
			return false
		}
	}
	j.status.resumed += workOf(t)
	return true
}

// generateWave makes tiles side by side, and saves them in their order.
func (j *pairJob) generateWave(ctx context.Context, wave []index.Tile) error {
	var tiles []index.Tile
	for _, t := range wave {
		tiles = append(tiles, withMirror(t)...)
	}
	j.cache.Expect(tiles)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(2 * cap(j.generators)) // as many again may wait to be saved
	turn := make(chan struct{})
	close(turn)
	for _, t := range wave {
		// Taking the generator here keeps the tiles in order.
		generator, mine, next := <-j.generators, turn, make(chan struct{})
		turn = next
		group.Go(func() error {
			records, err := generateTile(ctx, generator, t)
			if j.generators <- generator; err != nil {
				return err
			}
			select {
			case <-mine:
				err = j.save(t, records)
			case <-ctx.Done():
				err = ctx.Err()
			}
			if err == nil {
				close(next)
			}
			return err
		})
	}
	return group.Wait()
}

func generateTile(ctx context.Context, generator *retro.Generator, t index.Tile) (records []tablefile.Record, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	tiles, err := generator.Generate(ctx, t)
	for _, s := range tiles {
		if records = append(records, tablefile.PackValues(s)); len(s.Plies) > 0 {
			records = append(records, tablefile.PackDistances(s))
		}
	}
	return records, err
}

func (j *pairJob) save(t index.Tile, records []tablefile.Record) error {
	for _, r := range records {
		at := slices.IndexFunc(j.outputs, func(o *output) bool { return o.id == r.ID })
		if err := j.outputs[at].Add(r); err != nil {
			return err
		}
	}
	j.status.generated += workOf(t)
	j.onTile(j.status)
	if time.Since(j.synced) < syncEvery {
		return nil
	}
	j.synced = time.Now()
	return j.sync()
}
