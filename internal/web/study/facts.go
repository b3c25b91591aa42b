package study

import (
	"net/http"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/explain"
	"github.com/kelso-checkers/kelso/internal/endgame/advice"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/tables"
)

// facts is what is known of a position without any search.
type facts struct {
	Book   explain.BookReport `json:"book"`
	Tables []tableMove        `json:"tables"` // the best first
	Advice tableAdvice        `json:"advice,omitzero"`
}

// tableMove is a move and its exact value to its player.
type tableMove struct {
	Move   board.Move `json:"move"`
	Result string     `json:"result"`
	value  board.Value
}

// tableAdvice names larger tables that would help, in words for the page.
type tableAdvice struct {
	Pieces  int    `json:"pieces"`
	Reason  string `json:"reason"`
	Cost    string `json:"cost"`
	Command string `json:"command"`
}

func (s *Service) facts(w http.ResponseWriter, r *http.Request) error {
	played, err := s.playedTo(r)
	if err != nil {
		return err
	}
	if err := s.reference.open(); err != nil {
		return reply.WithStatus(http.StatusInternalServerError, err)
	}
	position := played.Position()
	known := facts{Book: explain.Book(s.reference.book, played), Tables: s.reference.tableMoves(position)}
	settled := len(known.Tables) == len(position.Moves()) || len(known.Tables) > 0 && known.Tables[0].value == board.Win
	if !settled && played.Status() == board.InPlay {
		known.Advice = adviceOn(position, s.reference.options)
	}
	reply.JSON(w, http.StatusOK, known)
	return nil
}

func adviceOn(position board.Position, options tables.Options) tableAdvice {
	a, helps := advice.For(position, options.Dir, options.MaxPieces)
	if !helps || !options.CanGrow() {
		return tableAdvice{}
	}
	if !store.IsDefault(options.Dir) { // visitors are not told the server's paths
		a.Command = store.Location{Dir: "FOLDER"}.BuildCommand(a.Scope)
	}
	return tableAdvice{a.Scope.Pieces, a.Reason(), advice.Price(a.Cost), a.Command}
}
