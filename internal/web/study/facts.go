package study

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/explain"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

// tableCacheBytes is small because only a few positions are looked up at a time.
const tableCacheBytes = 8 << 20

// facts is what is known of a position without any search.
type facts struct {
	Book   explain.BookReport `json:"book"`
	Tables []tableMove        `json:"tables"` // the best first
}

// tableMove is a move and its exact value to its player.
type tableMove struct {
	Move   board.Move `json:"move"`
	Result string     `json:"result"`
	value  board.Value
}

func (s *Service) facts(w http.ResponseWriter, r *http.Request) error {
	played, err := s.playedTo(r)
	if err != nil {
		return err
	}
	if err := s.reference.open(); err != nil {
		return reply.WithStatus(http.StatusInternalServerError, err)
	}
	reply.JSON(w, http.StatusOK, facts{explain.Book(s.reference.book, played), s.reference.tableMoves(played.Position())})
	return nil
}

// reference is the book and the tables that the server's engines use, opened when first wanted.
type reference struct {
	newEngine func() (*engine.Engine, error)

	opening sync.Once
	err     error
	book    *book.Book
	tables  *endgame.Tables // nil when they are off
}

func (f *reference) open() error {
	f.opening.Do(func() { f.err = f.followOptions() })
	return f.err
}

func (f *reference) followOptions() error {
	e, err := f.newEngine()
	if err != nil {
		return err
	}
	defer e.Close()
	file, fileErr := e.Option("BookFile")
	dir, dirErr := e.Option("EndgamePath")
	most, mostErr := e.Option("EndgamePieces")
	pieces, numberErr := strconv.Atoi(most)
	if err := errors.Join(fileErr, dirErr, mostErr, numberErr); err != nil {
		return err
	}
	if pieces > 0 {
		f.tables = endgame.Open(endgame.Config{Dir: dir, MaxPieces: pieces, CacheBytes: tableCacheBytes})
	}
	if file == "" {
		f.book = book.Embedded()
		return nil
	}
	f.book, err = book.Open(file)
	return err
}

func (f *reference) close() {
	f.opening.Do(func() { f.err = context.Canceled })
	if f.tables != nil {
		f.tables.Close()
	}
}

// tableMoves returns the moves that lead into the tables.
func (f *reference) tableMoves(position board.Position) []tableMove {
	moves := []tableMove{}
	if f.tables == nil {
		return moves
	}
	prober := f.tables.NewProber()
	for _, m := range position.Moves() {
		if value := prober.Probe(position.Play(m)).Opposite(); value != board.Unknown {
			moves = append(moves, tableMove{m, value.String(), value})
		}
	}
	slices.SortStableFunc(moves, func(a, b tableMove) int { return cmp.Compare(b.value, a.value) })
	return moves
}
