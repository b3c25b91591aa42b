package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

const (
	amateurHashBytes  = 256 << 10
	amateurCacheBytes = 4 * mebibyte
	// looksPerMove is the most searches that an amateur makes for one move.
	looksPerMove = 3
)

// amateur plays the levels below full strength. It has one thread, a table of
// its own that every search starts empty, and only embedded endgame tables. So
// its move depends on the game, the level and the seed, and on no machine.
type amateur struct {
	searcher    *search.Searcher
	tables      *endgame.Tables // nil when it knows none
	tablePieces int
}

func (a *amateur) provide(tablePieces int) {
	if a.searcher == nil {
		a.searcher = search.New(tt.New(amateurHashBytes))
	}
	if a.tablePieces != tablePieces {
		a.releaseTables()
		if a.tablePieces = tablePieces; tablePieces > 0 {
			a.tables = endgame.Open(endgame.Config{MaxPieces: tablePieces, CacheBytes: amateurCacheBytes})
		}
	}
}

func (a *amateur) release() {
	a.releaseTables()
	a.searcher = nil
}

func (a *amateur) releaseTables() {
	if a.tables != nil {
		a.tables.Close()
	}
	a.tables, a.tablePieces = nil, 0
}

// play chooses a move at a level, and reports only the finished choice.
func (a *amateur) play(ctx context.Context, job search.Request, l level) Result {
	start, report := time.Now(), job.Report
	l = l.in(job.Game)
	job.Limits, job.Threads, job.Tables, job.Report = l.limitsOfOneLook(job.Limits), 1, a.tables, nil

	result := a.look(ctx, job)
	if l.noise > 0 && result.Proven == board.Unknown {
		result = a.misjudge(ctx, job, l.noise, result)
	}
	result.Elapsed = time.Since(start)
	if report != nil && len(result.Lines) > 0 {
		report(result)
	}
	return result
}

func (a *amateur) look(ctx context.Context, job search.Request) Result {
	a.searcher.Reset()
	return a.searcher.Search(ctx, job)
}

// misjudge chooses again, with a faulty judgement of positions. That never
// excuses giving a piece away: a sacrifice is considered only if the sober
// search, whose result is given, found it best.
func (a *amateur) misjudge(ctx context.Context, job search.Request, noise int, sober Result) Result {
	position := job.Game.Position()
	if job.Moves == nil {
		job.Moves = position.Moves()
	}
	job.Moves = safeMoves(position, job.Moves)
	if !slices.Contains(job.Moves, sober.Best()) {
		job.Moves = append(job.Moves, sober.Best())
	}
	if len(job.Moves) == 1 {
		return sober
	}

	job.Lines, job.Noise = 1, noise
	faulty := a.look(ctx, job)
	sober.Nodes += faulty.Nodes
	if faulty.Best() == sober.Best() {
		return sober
	}
	// The score that is shown should be free of the error.
	job.Moves, job.Noise = []board.Move{faulty.Best()}, 0
	chosen := a.look(ctx, job)
	chosen.Nodes += sober.Nodes
	others := slices.DeleteFunc(slices.Clone(sober.Lines), func(line Line) bool { return line.Moves[0] == chosen.Best() })
	chosen.Lines = append(chosen.Lines, others[:len(sober.Lines)-1]...)
	return chosen
}

// limitsOfOneLook adds the level's limits to an equal share of the caller's.
func (l level) limitsOfOneLook(asked Limits) Limits {
	limits := Limits{
		Depth:    min(cmp.Or(asked.Depth, l.depth), cmp.Or(l.depth, asked.Depth)),
		Nodes:    l.nodes,
		MoveTime: (asked.MoveTime + looksPerMove - 1) / looksPerMove,
	}
	if asked.Nodes > 0 {
		limits.Nodes = min(l.nodes, max(asked.Nodes/looksPerMove, 1))
	}
	if c := asked.Clock; c != nil {
		limits.Clock = &Clock{Remaining: c.Remaining / looksPerMove, Increment: c.Increment / looksPerMove, MovesToGo: c.MovesToGo}
	}
	return limits
}
