// Package advice says which larger endgame tables would turn an estimate into a proof, and what they cost.
package advice

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/build"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

// helpedPieces is the most pieces at which the largest tables very likely help.
const helpedPieces = 9

// Advice names tables that are worth building.
type Advice struct {
	Scope index.Scope
	// Settles says that the tables hold the position itself. Otherwise they very likely help the search.
	Settles bool
	// Command builds them where the engine will find them.
	Command string
	build.Cost
}

// For advises on a position whose result is not proven. dir and maxPieces are the engine's
// EndgamePath and EndgamePieces. It reports false if no tables that those allow would help.
func For(position board.Position, dir string, maxPieces int) (Advice, bool) {
	scope, settles, helps := tablesFor(position)
	if !helps || dir == "" || scope.Pieces > maxPieces {
		return Advice{}, false
	}
	if found, err := (store.Location{Dir: store.Find(dir)}).Scan(store.MaxPieces); found.Complete.Pieces >= scope.Pieces || err != nil && !store.IsDefault(dir) {
		return Advice{}, false
	}
	if store.IsDefault(dir) {
		dir = store.DefaultDir()
	}
	where := store.Location{Dir: dir}
	return Advice{Scope: scope, Settles: settles, Command: where.BuildCommand(scope), Cost: build.Estimate(where, scope)}, true
}

func tablesFor(position board.Position) (scope index.Scope, settles, helps bool) {
	mover, other := position.Sides()
	one, two := bitboard.Count(mover), bitboard.Count(other)
	scope = index.NewScope(min(one+two, store.MaxPieces), true)
	return scope, scope.Covers(one, two), one+two <= helpedPieces
}

// Reason says what the tables would do, as in "The tables of 7 pieces would settle this position".
func (a Advice) Reason() string {
	if a.Settles {
		return fmt.Sprintf("The tables of %d pieces would settle this position", a.Scope.Pieces)
	}
	return fmt.Sprintf("The tables of %d pieces would very likely help here", a.Scope.Pieces)
}

// Price gives a cost in words, as in "about 4 minutes and 600 MB of disk".
func Price(cost build.Cost) string {
	duration := "a minute"
	switch minutes := cost.Time.Round(time.Minute).Minutes(); {
	case minutes >= 15:
		duration = fmt.Sprintf("%.0f minutes", cost.Time.Round(5*time.Minute).Minutes())
	case minutes > 1:
		duration = fmt.Sprintf("%.0f minutes", minutes)
	}
	return fmt.Sprintf("about %s and %s of disk", duration, humanize.Bytes(uint64(cost.DiskBytes)))
}
