package prepare

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

const (
	// glanceDepth is about as far as a player sees without calculating.
	glanceDepth, glanceHashBytes = 3, 16 << 10
	// surveyShare gives the search of all moves one in so many of the nodes.
	surveyShare = 3

	bestLine, allLines = "1", "64" // values of the option MultiPV
)

// searcher searches one position at a time, each as if it were the first.
type searcher struct {
	engine *engine.Engine
	// glancer has no tables, which would see through every trap in an ending.
	glancer *engine.Engine
	nodes   uint32
}

func newSearcher(e *engine.Engine, nodes uint32) (searcher, error) {
	glancer := engine.New()
	return searcher{e, glancer, nodes}, errors.Join(glancer.SetHashBytes(glanceHashBytes), glancer.SetOption("EndgamePieces", "0"))
}

// entry searches three times: a glance tells which moves look natural, a survey
// scores every move, and most of the nodes go to finding the best one.
func (s searcher) entry(ctx context.Context, p board.Position) bookfile.Entry {
	s.engine.NewGame()
	s.glancer.NewGame()
	nodes := uint64(s.nodes)
	glance := search(ctx, s.glancer, p, allLines, engine.Limits{Depth: glanceDepth}).Lines
	survey := search(ctx, s.engine, p, allLines, engine.Limits{Nodes: max(nodes/surveyShare, 1)}).Lines
	deep := search(ctx, s.engine, p, bestLine, engine.Limits{Nodes: max(nodes-nodes/surveyShare, 1)})

	best, proven := deep.Lines[0], cmp.Or(deep.Proven, deep.Score().Proven())
	best.Proven = proven
	e := bookfile.Entry{Position: p, Nodes: s.nodes}
	if proven != board.Unknown {
		e.Nodes = bookfile.Proven
	}
	add := func(m board.Move, score int16, basis bookfile.Basis) {
		lag := min(max(glance[0].Score-lineOf(glance, m).Score, 0), bookfile.MaxLag)
		e.Moves = append(e.Moves, bookfile.Move{Move: m, Score: score, Value: score, Lag: uint8(lag), Basis: basis})
	}
	add(deep.Best(), storedScore(best), bookfile.Scored|bookfile.Chosen)
	for _, line := range survey {
		if line.Moves[0] != deep.Best() {
			add(line.Moves[0], otherScore(line, lineOf(survey, deep.Best()), best), bookfile.Scored)
		}
	}
	slices.SortStableFunc(e.Moves, func(a, b bookfile.Move) int { return cmp.Compare(b.Value, a.Value) })
	return e
}

func search(ctx context.Context, e *engine.Engine, p board.Position, lines string, limits engine.Limits) engine.Result {
	_ = e.SetOption("MultiPV", lines) // within its range
	// Only an invalid request can fail.
	result, _ := e.Search(ctx, engine.Request{Game: board.NewGame(p), Limits: limits, Analysis: true})
	return result
}

// lineOf returns the line that begins with a move, or else the worst.
func lineOf(lines []engine.Line, m board.Move) engine.Line {
	if i := slices.IndexFunc(lines, func(line engine.Line) bool { return line.Moves[0] == m }); i >= 0 {
		return lines[i]
	}
	return lines[len(lines)-1]
}

// otherScore keeps a move as far behind the deep search's choice as it was in the survey.
func otherScore(line, surveyed, best engine.Line) int16 {
	score, limit := storedScore(line), storedScore(best)
	if best.Proven != board.Unknown {
		return min(score, limit)
	}
	if behind := max(storedScore(surveyed)-score, 1); score > -bookfile.Decided {
		return max(min(score, limit-behind), 1-bookfile.Decided)
	}
	return score
}

// storedScore keeps the ends of the scale for proofs.
func storedScore(line engine.Line) int16 {
	switch cmp.Or(line.Proven, line.Score.Proven()) {
	case board.Win:
		return bookfile.Decided
	case board.Draw:
		return 0
	case board.Loss:
		return -bookfile.Decided
	}
	return int16(min(max(line.Score, 1-bookfile.Decided), bookfile.Decided-1))
}
