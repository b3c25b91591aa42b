package collection

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Filter selects games by their tags and their main lines. A game must fit
// every field that is set.
type Filter struct {
	// Position must be reached, by any order of moves.
	Position *board.Position
	// Opening must be how the game begins, move for move.
	Opening *board.Game
	// Material must be on the board at some point.
	Material *Material
	// Reversed lets Position and Material also fit with the colours exchanged.
	Reversed bool

	Players      []Phrase // each must be one of the two
	Black, White Phrase
	Tags         []TagPhrase
	Period       *Period
	// The game must end in one of Results, or have one of Outcomes for Player, if there are any.
	Results  []pdn.Result
	Outcomes []board.Value
	Player   Phrase
}

// TagPhrase is words that a tag must hold.
type TagPhrase struct {
	Name   string
	Phrase Phrase
}

// Match reports whether a game fits. Ply counts the moves up to the position
// or the opening's end, or else up to the material, or else is 0.
func (f *Filter) Match(game *pdn.Game) (ply int, ok bool) {
	if !f.matchResult(game) {
		return 0, false
	}
	if ply, ok = f.matchPlay(game); !ok {
		return 0, false
	}
	return ply, f.matchPlayers(game) && f.matchTags(game)
}

func (f *Filter) matchResult(game *pdn.Game) bool {
	if len(f.Results)+len(f.Outcomes) == 0 || slices.Contains(f.Results, game.Result()) {
		return true
	}
	return slices.ContainsFunc([]board.Color{board.Black, board.White}, func(side board.Color) bool {
		// "Ann" is in "Joanna" too, but what Joanna loses to Ann is no loss of Ann's.
		own, other := game.Player(side), game.Player(side.Other())
		return slices.Contains(f.Outcomes, OutcomeFor(side, game.Result())) && f.Player.In(own) && (f.Player.isWholeIn(own) || !f.Player.isWholeIn(other))
	})
}

// OutcomeFor returns what a game's result is for one side, or Unknown if it has none.
func OutcomeFor(side board.Color, result pdn.Result) board.Value {
	switch result {
	case pdn.WinFor(side):
		return board.Win
	case pdn.WinFor(side.Other()):
		return board.Loss
	case pdn.Drawn:
		return board.Draw
	}
	return board.Unknown
}

func (f *Filter) matchPlay(game *pdn.Game) (ply int, ok bool) {
	if f.Material != nil {
		if ply, ok = firstWhere(game, f.Material.pieces(), f.eitherWay(f.Material.isOn)); !ok {
			return 0, false
		}
	}
	switch {
	case f.Opening != nil:
		return f.Opening.Plies(), beginsWith(game, f.Opening)
	case f.Position != nil:
		return firstWhere(game, f.Position.Count(), f.eitherWay(func(p board.Position) bool { return p == *f.Position }))
	}
	return ply, true
}

func (f *Filter) eitherWay(fits func(board.Position) bool) func(board.Position) bool {
	if !f.Reversed {
		return fits
	}
	return func(p board.Position) bool { return fits(p) || fits(p.Flip()) }
}

func beginsWith(game *pdn.Game, opening *board.Game) bool {
	if len(game.Main.Plies) < opening.Plies() || game.Start != opening.PositionAt(0) {
		return false
	}
	for i, ply := range game.Main.Plies[:opening.Plies()] {
		if opening.PositionAt(i).Play(ply.Move) != opening.PositionAt(i+1) {
			return false
		}
	}
	return true
}

func (f *Filter) matchPlayers(game *pdn.Game) bool {
	if len(f.Players)+len(f.Black)+len(f.White) == 0 {
		return true
	}
	black, white := game.Player(board.Black), game.Player(board.White)
	return f.Black.In(black) && f.White.In(white) &&
		!slices.ContainsFunc(f.Players, func(name Phrase) bool { return !name.In(black) && !name.In(white) })
}

func (f *Filter) matchTags(game *pdn.Game) bool {
	for _, wanted := range f.Tags {
		if value := game.Tag(wanted.Name); value == "" || !wanted.Phrase.In(value) {
			return false
		}
	}
	return f.Period == nil || f.Period.holds(game)
}
