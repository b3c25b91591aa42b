package club

import (
	"container/list"
	"sync"
)

// Games that no request is using stay in memory up to a weight, which is their size in the store.
const (
	idleLimit   = 4 << 20
	leastWeight = 1 << 10
)

// roster is the games in memory. No game is ever there twice. Every request
// takes its lock, so nothing slow is done under it.
type roster struct {
	mu         sync.Mutex
	byID       map[string]*entry
	idle       list.List // of *entry, the longest unused first
	idleWeight int

	readingLarge sync.Mutex // held for a [largeRecord], and never with mu
}

type entry struct {
	load   func() (*Game, error) // runs once, for all who ask meanwhile
	game   *Game                 // nil until it is loaded
	holds  int
	place  *list.Element // in idle, while nothing holds it
	weight int
}

func (r *roster) add(g *Game) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.byID[g.id] = &entry{game: g, load: func() (*Game, error) { return g, nil }}
	r.rest(r.byID[g.id])
}

// hold returns a game, which stays in memory until it is released.
func (r *roster) hold(id string, restore func(id string) (*Game, error)) (*Game, error) {
	r.mu.Lock()
	e := r.byID[id]
	if e == nil {
		e = &entry{}
		e.load = sync.OnceValues(func() (_ *Game, err error) {
			e.game, err = restore(id)
			return e.game, err
		})
		r.byID[id] = e
	}
	r.rouse(e)
	e.holds++
	r.mu.Unlock()

	g, err := e.load()
	if err != nil {
		r.release(id)
	}
	return g, err
}

func (r *roster) release(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := r.byID[id]
	switch e.holds--; {
	case e.holds > 0:
	case e.game == nil:
		delete(r.byID, id)
	default:
		r.rest(e)
	}
}

func (r *roster) rouse(e *entry) {
	if e.place != nil {
		r.idle.Remove(e.place)
		r.idleWeight -= e.weight
		e.place = nil
	}
}

// rest makes a game idle, and lets the oldest go if there are too many. Their
// clocks run on, since they are read against the club's uptime.
func (r *roster) rest(e *entry) {
	e.place, e.weight = r.idle.PushBack(e), max(int(e.game.size.Load()), leastWeight)
	r.idleWeight += e.weight
	for r.idleWeight > idleLimit && r.idle.Front() != e.place {
		oldest := r.idle.Front().Value.(*entry)
		if !oldest.game.mu.TryLock() {
			return // a bot's move or a flag is being stored
		}
		oldest.game.retire()
		oldest.game.mu.Unlock()
		r.rouse(oldest)
		delete(r.byID, oldest.game.id)
	}
}
