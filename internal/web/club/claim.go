package club

import (
	"errors"
	"fmt"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// patience is how long a move is awaited while no clock runs. The pages and the docs state it.
const patience = 7 * 24 * time.Hour

// untilClaim returns how much longer the move must be awaited before the game
// can be claimed, unless no wait leads to that. It needs the lock held.
func (g *Game) untilClaim() (wait time.Duration, claimable bool) {
	if !g.live() || !g.bothHaveMoved() {
		return 0, false
	}
	if !g.Clock.running() {
		return (g.MoveDue - g.now()).duration(), true
	}
	mover := g.presence.connected[g.turn()]
	if mover.holds() {
		return 0, false
	}
	// To be away during the other's turn keeps no one waiting.
	return g.club.absence - min(time.Since(mover.until), (g.now()-g.Clock.Started).duration()), true
}

func (g *Game) checkLive() error {
	if !g.seated() {
		return errors.New("that is only for a game between people at two boards")
	}
	return g.checkNotOver()
}

func (g *Game) checkAbort() error {
	if g.live() && g.bothHaveMoved() {
		return errors.New("both players have moved, so the game cannot be aborted: offer a draw, or resign")
	}
	return g.checkLive()
}

func (g *Game) checkClaim(side board.Color) error {
	switch wait, claimable := g.untilClaim(); {
	case !g.live():
		return g.checkLive()
	case !g.bothHaveMoved():
		return errors.New("a game can be claimed only after both players have moved: abort it instead")
	case side == g.turn():
		return errors.New("it is your move: only the player who is waiting for one can claim")
	case claimable && wait <= 0:
		return nil
	case g.Clock.running():
		return fmt.Errorf("a game can be claimed only after the player to move has been away for %g seconds", g.club.absence.Seconds())
	}
	return fmt.Errorf("a game can be claimed only after %g days without a move", patience.Hours()/24)
}

// Abort ends a game between people with no result, before both have moved.
func (g *Game) Abort(c Command) error {
	return g.command(c, func(side board.Color) error {
		if err := g.checkAbort(); err != nil {
			return err
		}
		return g.end(aborted(side))
	})
}

// Claim wins a game that the player to move has abandoned.
func (g *Game) Claim(c Command) error {
	return g.command(c, func(side board.Color) error {
		if err := g.checkClaim(side); err != nil {
			return err
		}
		return g.end(abandonment(side.Other()))
	})
}
