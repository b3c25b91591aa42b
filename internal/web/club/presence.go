package club

import (
	"errors"
	"fmt"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// How long a player counts as being there without a stream.
const (
	afterRequest = 10 * time.Second // so a client may poll
	afterStream  = 2 * time.Second  // so a reload goes unnoticed
)

// A game with no clock waits this many times as long for an absent player.
const casualPatience = 5

// presence is which players of a game between people are connected. It is not
// stored: after a restart, everyone has only just left.
type presence struct {
	streams [2]int
	until   [2]time.Time // when each counts as gone, if it has no stream
	shown   [2]standing  // what the watchers last heard
	timer   *time.Timer
}

type standing uint8

const (
	away standing = iota
	there
	gone // away for so long that the game is abandoned
)

func (p *presence) forget() { p.until = [2]time.Time{time.Now(), time.Now()} }

func (p *presence) expect(side board.Color, wait time.Duration) { p.until[side] = time.Now().Add(wait) }

func (p *presence) there(side board.Color) bool {
	return p.streams[side] > 0 || time.Now().Before(p.until[side])
}

func (p *presence) bothThere() bool { return p.there(board.Black) && p.there(board.White) }

func (p *presence) stopTimer() {
	if p.timer != nil {
		p.timer.Stop()
	}
}

// The methods of Game below need the lock held, unless they are exported.

func (g *Game) patience() time.Duration {
	if g.Clock == nil {
		return casualPatience * g.club.absence
	}
	return g.club.absence
}

// standingOf also says how long that will last if nothing happens, or 0 for ever.
func (g *Game) standingOf(side board.Color) (standing, time.Duration) {
	left := time.Until(g.presence.until[side])
	switch {
	case g.presence.streams[side] > 0:
		return there, 0
	case left > 0:
		return there, left
	case left+g.patience() > 0:
		return away, left + g.patience()
	}
	return gone, 0
}

// attend takes a request with a seat's token as a sign of its player.
func (g *Game) attend(token string) {
	if side, ok := g.seatOf(token); ok && g.presence.streams[side] == 0 {
		g.presence.expect(side, afterRequest)
		g.notePresence()
	}
}

// connect counts the streams of a seat's player.
func (g *Game) connect(token string, streams int) {
	if side, ok := g.seatOf(token); ok {
		g.presence.streams[side] += streams
		g.presence.expect(side, afterStream)
		g.notePresence()
	}
}

// notePresence tells the watchers of any change, starts the clock once both
// players are there, and arranges to be called at the next change.
func (g *Game) notePresence() {
	if !g.seated() {
		return
	}
	var next time.Duration
	before := g.presence.shown
	for side := range g.presence.shown {
		var lasts time.Duration
		g.presence.shown[side], lasts = g.standingOf(board.Color(side))
		if lasts > 0 && (next == 0 || lasts < next) {
			next = lasts
		}
	}
	if g.presence.stopTimer(); next > 0 {
		g.presence.timer = g.after(next, g.notePresence)
	}
	if g.presence.shown != before {
		g.announce()
	}
	if !g.Begun && g.checkInPlay() == nil && g.presence.bothThere() {
		_ = g.change(func() error { // the view tells of a failure
			g.begin(g.now())
			return nil
		})
	}
}

func (g *Game) abandonedBy(side board.Color) bool {
	standing, _ := g.standingOf(side)
	return standing == gone
}

func (g *Game) checkLive() error {
	if !g.seated() {
		return errors.New("that is only for a game between people at two boards")
	}
	return g.checkNotOver()
}

func (g *Game) checkAbort(side board.Color) error {
	if g.live() && g.bothHaveMoved() && !g.abandonedBy(side.Other()) {
		return errors.New("both players have moved, so the game can be aborted only if it is abandoned")
	}
	return g.checkLive()
}

func (g *Game) checkClaim(side board.Color) error {
	switch {
	case !g.live():
		return g.checkLive()
	case !g.bothHaveMoved():
		return errors.New("a game can be claimed only after both players have moved: abort it instead")
	case !g.abandonedBy(side.Other()):
		return fmt.Errorf("a game can be claimed only after the other player has been away for %g seconds", g.patience().Seconds())
	}
	return nil
}

// Abort ends a game between people with no result, before both have moved or when the other has abandoned it.
func (g *Game) Abort(c Command) error {
	return g.command(c, func(side board.Color) error {
		if err := g.checkAbort(side); err != nil {
			return err
		}
		return g.end(aborted(side))
	})
}

// Claim wins a game that the other player has abandoned.
func (g *Game) Claim(c Command) error {
	return g.command(c, func(side board.Color) error {
		if err := g.checkClaim(side); err != nil {
			return err
		}
		return g.end(abandonment(side.Other()))
	})
}
