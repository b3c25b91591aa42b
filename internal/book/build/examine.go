package build

import (
	"cmp"
	"context"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

const (
	surveyLines = 4
	surveyShare = 8 // the survey gets one in so many of the nodes

	hashBytesPerNode           = 8
	minHashBytes, maxHashBytes = 64 << 10, 256 << 20
)

// examiner searches one position at a time, each as if it were the first.
type examiner struct {
	searcher *search.Searcher
	tables   *endgame.Tables
	nodes    uint32
}

func newExaminer(nodes uint32, tables *endgame.Tables) *examiner {
	hashBytes := min(max(uint64(nodes)*hashBytesPerNode, minHashBytes), maxHashBytes)
	return &examiner{search.New(tt.New(int(hashBytes))), tables, nodes}
}

// examine spends most of the nodes on finding the best move. Scoring the
// others as deeply would cost that move plies; a quick survey is enough to tell
// which of them deserve an entry of their own, and only then are they played.
func (x *examiner) examine(ctx context.Context, c candidate) bookfile.Entry {
	x.searcher.Reset()
	request := search.Request{Game: board.NewGame(c.position), Tables: x.tables, Analysis: true}
	surveyNodes := uint64(max(x.nodes/surveyShare, 1))
	request.Lines, request.Limits.Nodes = surveyLines, surveyNodes
	survey := x.searcher.Search(ctx, request).Lines
	request.Lines, request.Limits.Nodes = 1, max(uint64(x.nodes)-surveyNodes, 1)
	deep := x.searcher.Search(ctx, request)

	best := storedScore(deep.Score())
	moves := []bookfile.Move{{Move: deep.Best(), Score: best, Value: best, Lag: bookfile.MaxLag, Basis: bookfile.Scored | bookfile.Chosen}}
	favourite := slices.MaxFunc(survey, func(a, b search.Line) int { return cmp.Compare(a.Score, b.Score) })
	for _, line := range survey {
		lag := uint8(min(favourite.Score-line.Score, bookfile.MaxLag))
		if line.Moves[0] == deep.Best() {
			moves[0].Lag = lag
			continue
		}
		// The deep search has shown that the move is no better than its own choice.
		score := storedScore(min(line.Score, search.Score(best)-max(search.Score(lag), 1)))
		moves = append(moves, bookfile.Move{Move: line.Moves[0], Score: score, Value: score, Lag: lag, Basis: bookfile.Scored})
	}
	return bookfile.Entry{Position: c.position, Ply: c.ply, Nodes: x.nodes, Moves: moves}
}

func storedScore(s search.Score) int16 {
	return int16(min(max(s, -bookfile.Decided), bookfile.Decided))
}
