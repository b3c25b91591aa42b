package load

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	retryPause = 20 * time.Millisecond
	// A move that has not reached the opponent by then counts as having taken so long.
	givenUp = 10 * time.Second
)

// history is the positions of a game that the server has acknowledged.
type history struct {
	id        string
	positions []position
}

func (h *history) missingFrom(g game) int {
	for ply, p := range h.positions {
		if ply >= len(g.Positions) || g.Positions[ply] != p {
			return len(h.positions) - ply
		}
	}
	return 0
}

// table is two players, or a player and a bot, who play one game after another.
type table struct {
	crowd    *crowd
	players  map[string]*player // by colour; White is absent against a bot
	underWay func()
}

func newTable(c *crowd, number int) *table {
	t := &table{c, map[string]*player{"black": newPlayer(c.url, 2*number)}, sync.OnceFunc(c.underWay.Done)}
	if number < c.plan.Games {
		t.players["white"] = newPlayer(c.url, 2*number+1)
	}
	return t
}

func (t *table) againstBot() bool { return len(t.players) == 1 }

func (t *table) play(ctx context.Context) {
	defer t.underWay()
	pace := time.NewTicker(t.crowd.plan.Pace)
	defer pace.Stop()
	for ctx.Err() == nil {
		if g, err := t.start(ctx); err == nil {
			t.playOut(ctx, g, pace.C)
		} else {
			t.failed(ctx, err)
		}
	}
	for _, p := range t.players {
		p.close()
	}
}

func (t *table) failed(ctx context.Context, err error) {
	if ctx.Err() == nil {
		t.crowd.measure(func(r *Report) { r.Failures, r.LastFailure = r.Failures+1, err })
	}
	sleep(ctx, retryPause)
}

func (t *table) start(ctx context.Context) (g game, err error) {
	black, white := t.players["black"], t.players["white"]
	if t.againstBot() {
		// An opening by lot takes the bot out of its book sooner.
		return black.send(ctx, "POST", "/api/games", map[string]any{"level": 8, "start": "three-move"})
	}
	setup := map[string]any{"opponent": "friend", "clock_ms": 600_000, "increment_ms": 5000}
	if g, err = black.send(ctx, "POST", "/api/games", setup); err != nil {
		return g, err
	}
	black.token = g.Token
	g, err = white.send(ctx, "POST", "/api/games/"+g.ID+"/join", struct{}{})
	white.token = g.Token
	return g, err
}

func (t *table) playOut(ctx context.Context, g game, pace <-chan time.Time) {
	acknowledged := &history{id: g.ID}
	t.crowd.note(func(*Report) { t.crowd.games = append(t.crowd.games, acknowledged) })
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	arrivals := map[string]<-chan arrival{}
	for color, p := range t.players {
		arrivals[color] = p.follow(ctx, g.ID)
	}
	for g.Ending == nil {
		select {
		case <-pace:
		case <-ctx.Done():
			return
		}
		if after, err := t.move(ctx, g, arrivals); err == nil {
			g, acknowledged.positions = after, after.Positions
		} else if g = t.catchUp(ctx, g, err); acknowledged.missingFrom(g) > 0 {
			return // playing on would hide the loss
		}
		if t.againstBot() && g.Ending == nil && len(g.Routes) == 0 {
			await(ctx, arrivals["black"], g.Version+1)
			g = t.catchUp(ctx, g, nil)
			t.crowd.measure(func(r *Report) { r.BotMoves++ })
		}
	}
}

var errBotsTurn = errors.New("the bot has yet to move")

// move makes a random move, and times its arrival on the opponent's stream.
func (t *table) move(ctx context.Context, g game, arrivals map[string]<-chan arrival) (game, error) {
	if len(g.Routes) == 0 {
		return g, errBotsTurn
	}
	sent := time.Now()
	after, err := t.players[g.Turn].send(ctx, "POST", "/api/games/"+g.ID+"/move", g.randomMove())
	if err != nil {
		return g, err
	}
	t.underWay()
	t.crowd.note(func(r *Report) { r.Acknowledged++ })
	if !t.againstBot() {
		took := await(ctx, arrivals[after.Turn], after.Version).Sub(sent)
		t.crowd.measure(func(r *Report) { r.Delays = append(r.Delays, took) })
	}
	return after, nil
}

// catchUp returns the game as the server has it, once the server answers.
func (t *table) catchUp(ctx context.Context, g game, cause error) game {
	if cause != nil && cause != errBotsTurn {
		t.failed(ctx, cause)
	}
	for ctx.Err() == nil {
		now, err := t.players["black"].send(ctx, "GET", "/api/games/"+g.ID, nil)
		if err == nil {
			return now
		}
		t.failed(ctx, err)
	}
	return g
}

// await returns when a version arrived on a stream.
func await(ctx context.Context, arrivals <-chan arrival, version int) time.Time {
	for deadline := time.After(givenUp); ; {
		select {
		case a := <-arrivals:
			if a.version >= version {
				return a.at
			}
		case <-deadline:
			return time.Now()
		case <-ctx.Done():
			return time.Now()
		}
	}
}
