package engine

import (
	"fmt"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/book"
)

// bookSelections follows the choices of the Book option.
var bookSelections = [...]book.Selection{book.None, book.All, book.Good, book.Best}

// repeatablePlies is the fewest king steps after which a move can repeat a
// position. The book knows nothing of a game's history, so it stops there.
const repeatablePlies = 3

// setBookFile reads the whole book at once, so that a bad file is refused when
// it is named, and not in the middle of a game.
func (s *settings) setBookFile(path string) error {
	if path == "" {
		s.ownBook = nil
		return nil
	}
	opened, err := book.Open(path)
	if err != nil && s.ownBook == nil {
		return fmt.Errorf("%w; the embedded book stays in use", err)
	} else if err != nil {
		return fmt.Errorf("%w; %s stays in use", err, s.texts["BookFile"])
	}
	s.ownBook = opened
	return nil
}

func (s settings) book() *book.Book {
	if s.ownBook != nil {
		return s.ownBook
	}
	return book.Embedded()
}

// bookMove answers from the book, with a depth of 0 and no nodes.
func (s settings) bookMove(request Request, seed uint64) (result Result, found bool) {
	if s.selection == book.None || s.multiPV > 1 || !request.wantsBook() || request.Game.QuietPlies() >= repeatablePlies {
		return Result{}, false
	}
	b, position := s.book(), request.Game.Position()
	handicap, weakened := s.handicap()
	if weakened {
		if ply, _ := b.Ply(position); ply >= handicap.bookPlies {
			return Result{}, false
		}
	}
	choice, found := b.Choose(position, s.selection, seed)
	if !found {
		return Result{}, false
	}
	line := append([]board.Move{choice.Move}, b.Line(position.Play(choice.Move))...)
	if s.ownBook == nil && !weakened && !outweighsSearch(position, line, request.Limits) {
		return Result{}, false
	}
	return Result{Lines: []Line{{Score: Score(choice.Value), Moves: line}}}, true
}

// tablesOutrankBook reports whether the tables know a position of a BookFile,
// which may have been prepared with smaller ones.
func (e *Engine) tablesOutrankBook(current settings, p board.Position) bool {
	if current.ownBook == nil || p.Count() > current.tables.pieces {
		return false
	}
	e.resources.provideTables(current.tables)
	if o := e.resources.opening; o != nil && !o.isDone() {
		return o.meanwhile.Covers(p) // asking the driver would wait on the clock
	}
	return e.resources.tables.Covers(p)
}

// wantsBook tells a move in a game from a question about a position, and
// from a search to a depth or a node count, whose result should be the search's own.
func (r Request) wantsBook() bool {
	return (r.Book || r.Limits.MoveTime > 0 || r.Limits.Clock != nil) && !r.Analysis && !r.Solve && len(r.Moves) == 0
}
