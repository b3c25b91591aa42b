// Package load plays many games on a server of its own, on loopback, to measure
// it and to show that killing it loses nothing.
package load

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"time"
)

// Plan says what to do to the server.
type Plan struct {
	Kelso           string // the program
	Games, BotGames int
	Pace            time.Duration // between a game's moves
	Time            time.Duration // of the measurement
	Stored          int           // games in the store beforehand
	Kills           int           // before the measurement
	Greedy          bool          // one more client takes all that its limits allow
}

// warmUp is the longest wait for every game to be under way.
const warmUp = 2 * time.Minute

// Run carries a plan out. It returns an error, beside the report, if an acknowledged move was lost.
func Run(ctx context.Context, plan Plan) (*Report, error) {
	folder, err := os.MkdirTemp("", "kelso-load-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := fill(folder, plan.Stored); err != nil {
		return nil, err
	}
	server, err := StartServer(plan.Kelso, folder, "--trusted-proxy", "127.0.0.1")
	if err != nil {
		return nil, err
	}
	defer server.Kill()

	c := &crowd{plan: plan, url: server.URL, report: &Report{Plan: plan, StartUp: server.StartUp}}
	leave := c.gather(ctx)
	err = c.endure(ctx, server)
	leave()
	if err != nil {
		return nil, err
	}
	return c.report, c.verify(ctx)
}

// crowd is all the players.
type crowd struct {
	plan     Plan
	url      string
	underWay sync.WaitGroup // until each table has made a move

	mu        sync.Mutex
	report    *Report
	measuring bool
	games     []*history
}

// gather sets the tables playing. They begin over a few paces, as people would not all come at once.
func (c *crowd) gather(ctx context.Context) (leave func()) {
	ctx, cancel := context.WithCancel(ctx)
	var tables sync.WaitGroup
	for number := range c.plan.Games + c.plan.BotGames {
		c.underWay.Add(1)
		tables.Go(func() {
			sleep(ctx, rand.N(3*c.plan.Pace))
			newTable(c, number).play(ctx)
		})
	}
	return func() {
		cancel()
		tables.Wait()
	}
}

// endure kills the server as planned, and then measures it.
func (c *crowd) endure(ctx context.Context, server *Server) error {
	ready, done := context.WithTimeout(ctx, warmUp)
	defer done()
	go func() {
		c.underWay.Wait()
		done()
	}()
	if <-ready.Done(); errors.Is(ready.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("the games were not all under way after %v", warmUp)
	}
	for range c.plan.Kills {
		if err := c.awaitMoves(ctx, 1+rand.IntN(2*c.plan.Games)); err != nil {
			return err
		}
		server.Kill()
		if err := server.Start(); err != nil {
			return err
		}
	}
	visit := func(ctx context.Context) { <-ctx.Done() }
	if c.plan.Greedy {
		beGreedy, err := c.beGreedy(ctx)
		if err != nil {
			return err
		}
		visit = func(ctx context.Context) {
			go c.beModest(ctx)
			beGreedy(ctx)
		}
	}
	c.note(func(*Report) { c.measuring = true })
	measured, stop := context.WithTimeout(ctx, c.plan.Time)
	defer stop()
	visit(measured)
	c.note(func(r *Report) { c.measuring, r.Memory = false, server.peakMemory() })
	return ctx.Err()
}

// awaitMoves makes sure that each kill falls on a server at work.
func (c *crowd) awaitMoves(ctx context.Context, count int) error {
	acknowledged := func() (moves int) {
		c.note(func(r *Report) { moves = r.Acknowledged })
		return moves
	}
	ctx, cancel := context.WithTimeoutCause(ctx, warmUp, errors.New("the games did not go on after a kill"))
	defer cancel()
	for target := acknowledged() + count; ctx.Err() == nil && acknowledged() < target; {
		sleep(ctx, time.Millisecond)
	}
	return context.Cause(ctx)
}

func (c *crowd) note(change func(*Report)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(c.report)
}

// measure is note for what counts only during the measurement.
func (c *crowd) measure(change func(*Report)) {
	c.note(func(r *Report) {
		if c.measuring {
			change(r)
		}
	})
}

// verify reads every game back.
func (c *crowd) verify(ctx context.Context) error {
	for number, h := range c.games {
		reader := newPlayer(c.url, number)
		g, err := reader.send(ctx, "GET", "/api/games/"+h.id, nil)
		if reader.close(); err != nil {
			return fmt.Errorf("reading a game back: %w", err)
		}
		c.report.Lost += h.missingFrom(g)
	}
	if c.report.Lost > 0 {
		return fmt.Errorf("%d acknowledged moves were lost", c.report.Lost)
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
