// Package advice says which larger endgame tables would turn an estimate into a proof, and what they cost.
package advice

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/build"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

// helpedSide is the most pieces a side at which the tables very likely help. Of
// published problems, four in five gain a proof at five against five, and half beyond.
const helpedSide = index.BalancedSide + 1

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
	return sidesOf(position).advise(dir, maxPieces)
}

// sides is the pieces that each side has, which alone decide the advice.
type sides [2]int

func sidesOf(position board.Position) sides {
	mover, other := position.Sides()
	return sides{bitboard.Count(mover), bitboard.Count(other)}
}

func (s sides) advise(dir string, maxPieces int) (Advice, bool) {
	scope, settles, helps := s.tables()
	if !helps || dir == "" || scope.Pieces > maxPieces || driver.Survey(dir).Others {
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

// tables returns the least scope that holds the position, or else the largest that play from it reaches.
func (s sides) tables() (scope index.Scope, settles, helps bool) {
	one, other := s[0], s[1]
	if whole := index.NewScope(one+other, true); whole.Covers(one, other) {
		return whole, true, true
	}
	reached := max(min(one, index.BalancedSide)+min(other, index.BalancedSide), index.WholePieces)
	return index.NewScope(reached, true), false, max(one, other) <= helpedSide
}

// Reason says what the tables would do, as in "The endgame tables of 7 pieces would settle this position".
func (a Advice) Reason() string {
	if a.Settles {
		return a.would("settle this position")
	}
	return a.would("very likely help here")
}

func (a Advice) would(effect string) string {
	return fmt.Sprintf("The endgame tables of %d pieces would %s", a.Scope.Pieces, effect)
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
