package train

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/system/guard"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

// SelfPlay describes a run of games, made in chunks of one file each. A chunk
// depends only on its number and these settings, so a run can be stopped,
// resumed, or split between machines, and still give the same files.
type SelfPlay struct {
	Dir           string
	Seed          uint64
	Chunks        int
	GamesPerChunk int
	Nodes         uint64          // for each move
	Tables        *endgame.Tables // they end the games, with exact results
	EndingPieces  int             // the most pieces with which a game starts, or 0 for whole games
	Shard         shard.Shard
	Threads       int
}

// Run makes the chunks that are missing. It calls done, from any goroutine,
// for each chunk of its shard, with the number of samples newly made.
func (s SelfPlay) Run(ctx context.Context, done func(samples int)) error {
	if err := os.MkdirAll(s.Dir, 0o755); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	var claimed atomic.Int64
	for range max(s.Threads, 1) {
		group.Go(func() error {
			player := newPlayer(s)
			for chunk := int(claimed.Add(1) - 1); chunk < s.Chunks; chunk = int(claimed.Add(1) - 1) {
				if !s.Shard.Owns(chunk) {
					continue
				}
				samples, err := s.makeChunk(ctx, player, chunk)
				if err != nil {
					return err
				}
				done(samples)
			}
			return nil
		})
	}
	return group.Wait()
}

func (s SelfPlay) makeChunk(ctx context.Context, player *player, chunk int) (int, error) {
	// The name holds the settings, so that a run never mistakes another's chunks for its own.
	name := fmt.Sprintf("%s-seed%d-nodes%d-pieces%d-endings%d-games%d-%05d%s",
		eval.Network(), s.Seed, s.Nodes, s.Tables.MaxPieces(), s.EndingPieces, s.GamesPerChunk, chunk, chunkSuffix)
	path := filepath.Join(s.Dir, name)
	if _, err := os.Stat(path); err == nil {
		return 0, nil
	}
	random := rand.New(rand.NewPCG(s.Seed, uint64(chunk)))
	player.undecided = nil // a chunk must not depend on the one before
	var samples []sample
	for range s.GamesPerChunk {
		samples = player.appendGame(ctx, samples, random)
		if err := ctx.Err(); err != nil {
			return 0, err
		}
	}
	return len(samples), guard.WriteBytes(path, encodeChunk(samples))
}
