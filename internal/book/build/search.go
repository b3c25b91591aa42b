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
	multiPVLines = 4
	multiPVShare = 8 // the quick search of several moves gets one in so many of the nodes

	hashBytesPerNode           = 8
	minHashBytes, maxHashBytes = 64 << 10, 256 << 20
)

// entrySearcher searches one position at a time, each as if it were the first.
type entrySearcher struct {
	searcher *search.Searcher
	tables   *endgame.Tables
	nodes    uint32
}

func newEntrySearcher(nodes uint32, tables *endgame.Tables) *entrySearcher {
	hashBytes := min(max(uint64(nodes)*hashBytesPerNode, minHashBytes), maxHashBytes)
	return &entrySearcher{search.New(tt.New(int(hashBytes))), tables, nodes}
}

// search spends most of the nodes on finding the best move. Scoring the
// others as deeply would cost that move plies; a quick MultiPV search is enough to
// tell which of them deserve an entry of their own, and only then are they played.
func (s *entrySearcher) search(ctx context.Context, p board.Position) bookfile.Entry {
	s.searcher.Reset()
	request := search.Request{Game: board.NewGame(p), Tables: s.tables, Analysis: true}
	multiPVNodes := uint64(max(s.nodes/multiPVShare, 1))
	request.Lines, request.Limits.Nodes = multiPVLines, multiPVNodes
	quick := s.searcher.Search(ctx, request).Lines
	request.Lines, request.Limits.Nodes = 1, max(uint64(s.nodes)-multiPVNodes, 1)
	deep := s.searcher.Search(ctx, request)

	best := storedScore(deep.Score())
	moves := []bookfile.Move{{Move: deep.Best(), Score: best, Value: best, Lag: bookfile.MaxLag, Basis: bookfile.Scored | bookfile.Chosen}}
	favourite := slices.MaxFunc(quick, func(a, b search.Line) int { return cmp.Compare(a.Score, b.Score) })
	for _, line := range quick {
		lag := uint8(min(favourite.Score-line.Score, bookfile.MaxLag))
		if line.Moves[0] == deep.Best() {
			moves[0].Lag = lag
			continue
		}
		// The deep search has shown that the move is no better than its own choice.
		score := storedScore(min(line.Score, search.Score(best)-max(search.Score(lag), 1)))
		moves = append(moves, bookfile.Move{Move: line.Moves[0], Score: score, Value: score, Lag: lag, Basis: bookfile.Scored})
	}
	return bookfile.Entry{Position: p, Nodes: s.nodes, Moves: moves}
}

func storedScore(s search.Score) int16 {
	return int16(min(max(s, -bookfile.Decided), bookfile.Decided))
}
