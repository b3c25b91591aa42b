package club

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/web/owner"
)

// Seek is a wish to play whoever else wants the same clock.
type Seek struct {
	TimeControl
	Name string `json:"name"`
	// Seeker is any text by which a person's requests can be told from others'.
	// A second seek with the same one replaces the first.
	Seeker string `json:"seeker"`
}

// lobby is the people who wait for a partner. Since two are paired at once, there is at most one for each clock.
type lobby struct {
	mu      sync.Mutex
	waiting map[TimeControl]*waiter
}

type waiter struct {
	Seek
	client Client
	ctx    context.Context // ends when the person leaves
	answer chan pairing    // unbuffered, so that a game is handed only to someone who is still there
}

type pairing struct {
	view View
	err  error
}

// Seek waits for a partner until ctx ends, and returns the game with the seeker's token.
func (c *Club) Seek(ctx context.Context, client Client, seek Seek) (_ View, err error) {
	if seek.Name, err = cleanName(seek.Name); err != nil {
		return View{}, err
	}
	if _, err := seek.clock(); err != nil {
		return View{}, err
	}
	me := &waiter{seek, client, ctx, make(chan pairing)}
	for ctx.Err() == nil {
		partner, replaced := c.lobby.meet(me)
		if replaced != nil {
			replaced.tell(pairing{err: ErrReplaced})
		}
		if partner == nil {
			return c.lobby.wait(me)
		}
		if mine, theirs := c.pair(me, partner); partner.tell(theirs) {
			return mine.view, mine.err
		}
	}
	return View{}, ctx.Err()
}

// tell reports whether the waiter was still there.
func (w *waiter) tell(p pairing) bool {
	if w.ctx.Err() != nil {
		return false
	}
	select {
	case w.answer <- p:
		return true
	case <-w.ctx.Done():
		return false
	}
}

// meet takes a partner out of the lobby, or else puts w in. It also takes out the same person's earlier seek.
func (l *lobby) meet(w *waiter) (partner, replaced *waiter) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for control, other := range l.waiting {
		if w.Seeker != "" && other.Seeker == w.Seeker {
			replaced = other
			delete(l.waiting, control)
		}
	}
	if other := l.waiting[w.TimeControl]; other != nil && other.ctx.Err() == nil {
		delete(l.waiting, w.TimeControl)
		return other, replaced
	}
	l.waiting[w.TimeControl] = w
	return nil, replaced
}

// dismiss ends the seeks of owners who have begun another game with a person.
func (l *lobby) dismiss(owners ...owner.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for control, w := range l.waiting {
		if w.client.Owner != "" && slices.Contains(owners, w.client.Owner) {
			delete(l.waiting, control)
			go w.tell(pairing{err: ErrPlaying})
		}
	}
}

func (l *lobby) wait(w *waiter) (View, error) {
	select {
	case p := <-w.answer:
		return p.view, p.err
	case <-w.ctx.Done():
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting[w.TimeControl] == w {
		delete(l.waiting, w.TimeControl)
	}
	return View{}, w.ctx.Err()
}

// pair begins a game between two seekers, with colours by lot.
func (c *Club) pair(one, other *waiter) (first, second pairing) {
	s, _, err := Setup{Opponent: opponentFriend, TimeControl: one.TimeControl}.state()
	if err != nil {
		return pairing{err: err}, pairing{err: err}
	}
	g, side := c.newGame(newID(), s), board.Color(rand.IntN(2))
	var firstClient, secondClient Client
	g.Seats[side], firstClient = newSeat(one.client, one.Name)
	g.Seats[side.Other()], secondClient = newSeat(other.client, other.Name)
	if err := c.admit(g, g.listings()); err != nil {
		return pairing{err: err}, pairing{err: err}
	}
	g.locked(func() { g.attend(secondClient, 0) }) // so that both hear of the same clock
	return pairing{view: g.viewWithToken(firstClient)}, pairing{view: g.viewWithToken(secondClient)}
}

// Sought lists the clocks for which someone is waiting, the shortest first.
func (c *Club) Sought() []TimeControl {
	c.lobby.mu.Lock()
	defer c.lobby.mu.Unlock()
	sought := []TimeControl{}
	for control := range c.lobby.waiting {
		sought = append(sought, control)
	}
	slices.SortFunc(sought, func(a, b TimeControl) int {
		return cmp.Or(cmp.Compare(a.ClockMS, b.ClockMS), cmp.Compare(a.IncrementMS, b.IncrementMS))
	})
	return sought
}
