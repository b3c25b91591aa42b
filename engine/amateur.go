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
	finisher := finishing(job.Game)
	if finisher {
		l.depth, l.nodes = 0, max(l.nodes, finishingNodes)
	}
	job.Limits, job.Threads, job.Tables, job.Report = l.limitsOfOneLook(job.Limits), 1, a.tables, nil

	result := a.look(ctx, job)
	switch safe := safeChoices(job); {
	case result.Proven != board.Unknown:
	case !finisher:
		result = a.misjudge(ctx, job, safe, l.noise, result)
	case !slices.Contains(safe, result.Best()):
		// Errors would hide the small steps by which a won game is won, so a
		// finisher makes none. Nor does it sacrifice, short of a proven win.
		result = a.instead(ctx, job, safe, result)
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
func (a *amateur) misjudge(ctx context.Context, job search.Request, safe []board.Move, noise int, sober Result) Result {
	if job.Moves = safe; !slices.Contains(job.Moves, sober.Best()) {
		job.Moves = append(job.Moves, sober.Best())
	}
	if len(job.Moves) == 1 {
		return sober
	}
	job.Lines, job.Noise = 1, noise
	faulty := a.look(ctx, job)
	if sober.Nodes += faulty.Nodes; faulty.Best() == sober.Best() {
		return sober
	}
	// The score that is shown should be free of the error.
	return a.instead(ctx, job, []board.Move{faulty.Best()}, sober)
}

// instead puts the best of some other moves at the head of a result.
func (a *amateur) instead(ctx context.Context, job search.Request, moves []board.Move, first Result) Result {
	job.Moves, job.Lines, job.Noise = moves, 1, 0
	chosen := a.look(ctx, job)
	chosen.Nodes += first.Nodes
	others := slices.DeleteFunc(slices.Clone(first.Lines), func(line Line) bool { return line.Moves[0] == chosen.Best() })
	chosen.Lines = append(chosen.Lines, others[:len(first.Lines)-1]...)
	return chosen
}

func safeChoices(job search.Request) []board.Move {
	position := job.Game.Position()
	if job.Moves == nil {
		return safeMoves(position, position.Moves())
	}
	return safeMoves(position, job.Moves)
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
