package club

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

// Game is one game in a [Club].
type Game struct {
	id      string
	club    *Club
	life    context.Context // ends when the game leaves memory
	drop    context.CancelFunc
	size    atomic.Int64 // in the store
	deleted atomic.Bool

	mu sync.Mutex
	state
	presence presence
	payer    Client // for the bot's time
	trouble  string // why the last change could not be stored
	flag     *time.Timer
	stopBot  context.CancelFunc
	// changed is closed and replaced whenever the view changes.
	changed chan struct{}
}

// Command is a client's request to change the game as it stood at a version.
type Command struct {
	Client
	Version int
}

func (c *Club) newGame(id string, s state) *Game {
	g := &Game{id: id, club: c, state: s, stopBot: func() {}, changed: make(chan struct{})}
	g.life, g.drop = context.WithCancel(c.life)
	g.presence.forget()
	g.listPositions()
	return g
}

// open gives a new game its first version.
func (g *Game) open() {
	g.Version, g.Created = 1, time.Now().Truncate(time.Millisecond)
	if g.Clock != nil {
		g.Clock.Run, g.Clock.Held = g.club.uptime.run, [2]bool{g.seated(), g.seated()}
	}
	g.advance(g.Ending, g.now())
}

// wake starts the timers and the bot of a game that has come into memory.
func (g *Game) wake() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.schedule(0)
	g.notePresence()
}

// Move plays a person's move.
func (g *Game) Move(c Command, text string) error {
	return g.command(c, func(side board.Color) error {
		if err := g.checkPersonToMove(); err != nil {
			return err
		}
		if side != g.turn() {
			return errors.New("it is not your turn")
		}
		move, err := parseTyped(g.played.Position(), text)
		if err != nil {
			return err
		}
		if err := g.checkAllowance(c.Client); err != nil {
			return err
		}
		g.payer = c.Client
		return g.change(func() error { return g.play(move, g.now()) })
	})
}

// TakeBack returns to the last turn of a person, with the clocks as they stood
// then. Between people it asks for that, or agrees to the other's request.
func (g *Game) TakeBack(c Command) error {
	return g.command(c, func(side board.Color) error {
		if g.seated() {
			return g.propose(offerTakeBack, side, c.Version)
		}
		return g.change(func() error {
			if g.Clock != nil {
				g.Clock.Run = g.club.uptime.run // the game may have ended in an earlier one
			}
			return g.takeBack(side, g.now())
		})
	})
}

// Resign gives up the game. At one board, color may name the side that does
// so; otherwise it is the side to move.
func (g *Game) Resign(c Command, color string) error {
	return g.command(c, func(side board.Color) error {
		if err := g.checkInPlay(); err != nil {
			return err
		}
		if color == "" || color == colorName(side) {
			return g.end(resignation(side))
		}
		if color != colorName(side.Other()) {
			return errors.New("color must be black or white")
		}
		if g.seated() || g.level() != 0 {
			return errors.New("you can resign only for your own side")
		}
		return g.end(resignation(side.Other()))
	})
}

// command calls do, under the lock, with the side that the client acts for,
// unless the play has moved on since the command's version.
func (g *Game) command(c Command, do func(side board.Color) error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	side, err := g.sideOf(c.Client)
	if err != nil {
		return err
	}
	g.attend(c.Client, 0)
	defer g.notePresence() // the turn may pass
	if err := g.checkVersion(c.Version); err != nil {
		return err
	}
	return do(side)
}

// at is command for the club's own changes.
func (g *Game) at(version int, do func() error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if err := g.checkVersion(version); err != nil {
		return err
	}
	return do()
}

// The methods below need the lock held.

func (g *Game) now() millis { return g.club.uptime.now() }

func (g *Game) checkVersion(version int) error {
	g.checkFlag() // its timer may be late
	if version < g.BoardVersion || version > g.Version {
		return ErrStale
	}
	return nil
}

func (g *Game) checkFlag() {
	if g.Clock.flagged(g.now()) {
		_ = g.end(flagFall(g.turn())) // if that cannot be stored, the turn begins again
	}
}

func (g *Game) end(ending *Ending) error {
	return g.change(func() error {
		g.advance(ending, g.now())
		return nil
	})
}

// change makes the next version by an edit, stores it along with any other
// records, and makes it known. If anything fails, the game stays as it was.
func (g *Game) change(edit func() error, others ...store.Record) error {
	if g.life.Err() != nil {
		return fmt.Errorf("%w: it is stopping", ErrBusy)
	}
	before := g.clone()
	g.Version++
	if err := edit(); err != nil {
		g.state = before
		return err
	}
	if before.Offer != nil && g.Offer != before.Offer {
		g.OfferEnded = g.Version
	}
	if err := g.save(others...); err != nil {
		g.state = before
		g.stall(err)
		return err
	}
	g.trouble = ""
	g.schedule(0)
	g.announce()
	return nil
}

// stall begins the turn again after a change that could not be stored, since no one should lose on time by that.
func (g *Game) stall(cause error) {
	if g.Clock.running() {
		g.Clock.start(g.turn(), g.now())
	}
	g.trouble = cause.Error()
	g.schedule(time.Second)
	g.announce()
}

func (g *Game) announce() {
	close(g.changed)
	g.changed = make(chan struct{})
}

// schedule sets the flag's timer and, after a pause, the bot to work.
func (g *Game) schedule(pause time.Duration) {
	g.endTurn()
	if g.Clock.running() {
		g.club.uptime.matters(g.Clock.deadline())
		g.flag = g.after((g.Clock.deadline() - g.now()).duration(), g.checkFlag)
	}
	if bot := g.Seats[g.turn()]; bot.isBot() && g.Ending == nil {
		turn, stopBot := context.WithCancel(g.life)
		version, payer := g.Version, g.payer
		g.stopBot = stopBot
		time.AfterFunc(pause, func() { g.reply(turn, version, bot.Level, payer) })
	}
}

func (g *Game) endTurn() {
	if g.stopBot(); g.flag != nil {
		g.flag.Stop()
	}
}

// after calls do later, under the lock, if the game is still in memory.
func (g *Game) after(delay time.Duration, do func()) *time.Timer {
	return time.AfterFunc(delay, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.life.Err() == nil {
			do()
		}
	})
}

func (g *Game) retire() {
	g.drop()
	g.endTurn()
	g.presence.stopTimer()
}
