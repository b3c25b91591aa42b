package club

import (
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// How long a player counts as being there without a stream.
const (
	afterRequest = 10 * time.Second // so a client may poll
	afterStream  = 2 * time.Second  // so a reload goes unnoticed
)

// presence is which players are connected, and which of them have the game
// before their eyes. It is not stored: after a restart, everyone has only just left.
type presence struct {
	connected, looking [2]attendance
	shown              news
	timer              *time.Timer
}

// attendance lasts while a stream is open, and for a while after a request.
type attendance struct {
	streams int
	until   time.Time
}

func (a *attendance) holds() bool { return a.streams > 0 || time.Now().Before(a.until) }

// note counts a stream that opens (1) or closes (-1), or a request (0).
func (a *attendance) note(streams int) {
	if a.streams += streams; streams == 0 {
		a.until = time.Now().Add(afterRequest)
	} else {
		a.until = time.Now().Add(afterStream)
	}
}

// news is the part of a view that changes with no change to the game.
type news struct {
	connected, held [2]bool
	abandoned       bool
}

func (p *presence) forget() { p.connected[0].until, p.connected[1].until = time.Now(), time.Now() }

func (p *presence) stopTimer() {
	if p.timer != nil {
		p.timer.Stop()
	}
}

// The methods below need the game's lock held.

// attend takes a request, or the opening or closing of a stream, as a sign of the client's player.
func (g *Game) attend(client Client, streams int) {
	for side := range g.Seats {
		if g.seated() && !g.holds(client, board.Color(side)) {
			continue
		}
		if g.presence.connected[side].note(streams); !client.Unseen && !g.waiting() {
			g.presence.looking[side].note(streams)
		}
	}
	g.notePresence()
}

// notePresence starts a clock that waited for its player, tells the watchers of
// any news, and arranges to be called when there may be more.
func (g *Game) notePresence() {
	g.releaseClocks()
	var now news
	if g.Clock != nil {
		now.held = g.Clock.Held
	}
	wait, claimable := g.untilClaim()
	now.abandoned = claimable && wait <= 0
	for side, a := range g.presence.connected {
		now.connected[side] = g.seated() && a.holds()
		if left := time.Until(a.until); now.connected[side] && a.streams == 0 && (wait <= 0 || left < wait) {
			wait = left
		}
	}
	if g.presence.stopTimer(); wait > 0 {
		g.presence.timer = g.after(wait, g.notePresence)
	}
	if now != g.presence.shown {
		g.presence.shown = now
		g.announce()
	}
}

// releaseClocks lets the clock of a player who is looking run. Until both have moved, both must be looking.
func (g *Game) releaseClocks() {
	if g.Clock == nil || g.Ending != nil || g.life.Err() != nil { // to save a deleted game would bring it back
		return
	}
	before, looking := g.Clock.Held, &g.presence.looking
	for side := range looking {
		if looking[side].holds() && (g.bothHaveMoved() || looking[1-side].holds()) {
			g.Clock.Held[side] = false
		}
	}
	if g.Clock.Held == before {
		return
	}
	if !g.Clock.Running {
		g.Clock.start(g.turn(), g.now())
		g.schedule(0)
	}
	_ = g.save() // if that fails, the clock is at worst held once more
}
