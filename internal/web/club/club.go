// Package club runs games for people: against a bot or each other, with seats,
// clocks, offers and hints. It knows nothing of HTTP or of drawing.
//
// A [Club] finds the games and holds the engines that they share. Every change
// to a [Game] names the version that its author last saw, and is refused if the
// play has moved on since. No one hears of a change before it is in the store.
package club

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web/owner"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

// usualEngines is the size of each pool, unless [Config] asks for another.
const usualEngines = 4

// Refusals that callers tell apart, besides the store's. Any other error is a
// request that the rules or the state of the game do not allow.
var (
	ErrNoGame   = errors.New("there is no such game")
	ErrStale    = errors.New("the game has changed since this request was made")
	ErrBusy     = errors.New("the server is busy")
	ErrNoToken  = errors.New("only the players can do that, with their cookie or the token of their seat")
	ErrBadToken = errors.New("that token is not for a seat in this game")
	ErrLive     = errors.New("a game between people gets no help from the engine until it is over")
	ErrTaken    = errors.New("the seat is taken")
	ErrReplaced = errors.New("you are now waiting for a partner in another window")
	ErrPlaying  = errors.New("a game of yours has begun, so you are no longer waiting for a partner")
)

// Store is where a club keeps its games. A [store.Store] is one.
type Store interface {
	Get(bucket, key string) ([]byte, error)
	Put(records ...store.Record) error
}

// Config says how a club runs.
type Config struct {
	Store Store
	// NewEngine makes an engine with the user's options.
	NewEngine func() (*engine.Engine, error)
	// MoveTime is the longest that the engine thinks about a move or a hint.
	MoveTime time.Duration
	// Engines is how many moves the strongest bot may think about at once. Zero means four.
	Engines int
	// Absence is how long a player may be away while their clock runs, before
	// the game counts as abandoned. Zero means a minute.
	Absence time.Duration
}

func (c Config) strongBots() int { return cmp.Or(c.Engines, usualEngines) }
func (c Config) advisers() int   { return max(c.Engines, usualEngines) }

// SearchThreads returns the most threads that the club's long searches use at once.
func (c Config) SearchThreads() int {
	threads := 1
	if e, err := c.NewEngine(); err == nil {
		defer e.Close()
		text, _ := e.Option("Threads") // every engine has it, as a number
		threads, _ = strconv.Atoi(text)
	}
	return threads * (c.strongBots() + c.advisers())
}

// Client is whoever makes a request.
type Client struct {
	Token     string    // of a seat, or ""
	Allowance Allowance // nil for no limit
	Owner     owner.ID  // whose list gets a new game
	SeatKeys  []string  // the keys of the seats that the owner's list holds in this game
	// Unseen marks a request that no person may be looking at, such as a hidden page's. It starts no clock.
	Unseen bool
}

// Allowance is a client's share of the engines' time.
type Allowance interface {
	// Check returns an error while the share is used up.
	Check() error
	Spend(time.Duration)
}

func (c Client) checkAllowance() error {
	if c.Allowance == nil {
		return nil
	}
	return c.Allowance.Check()
}

func (c Client) spendSince(start time.Time) {
	if c.Allowance != nil {
		c.Allowance.Spend(time.Since(start))
	}
}

// Club holds games. Its methods, and its games', may be called from any goroutine.
type Club struct {
	store    Store
	moveTime time.Duration
	absence  time.Duration
	uptime   *uptime
	games    roster
	lobby    lobby
	// Three pools, so that analysis never makes a bot lose on time, and the bots
	// that need milliseconds never wait behind the one that needs seconds.
	weakBots, strongBot, advisers *pool

	life    context.Context
	close   context.CancelFunc
	keeping sync.WaitGroup
}

// Open returns the club that a store holds. Close it before the store.
func Open(config Config) (*Club, error) {
	uptime, err := resumeUptime(config.Store)
	if err != nil {
		return nil, err
	}
	c := &Club{
		store:     config.Store,
		moveTime:  config.MoveTime,
		absence:   cmp.Or(config.Absence, time.Minute),
		uptime:    uptime,
		games:     roster{byID: map[string]*entry{}},
		lobby:     lobby{waiting: map[TimeControl]*waiter{}},
		weakBots:  newPool(usualEngines, withSmallHash(config.NewEngine)),
		strongBot: newPool(config.strongBots(), config.NewEngine),
		advisers:  newPool(config.advisers(), config.NewEngine),
	}
	c.life, c.close = context.WithCancel(context.Background())
	c.keeping.Go(func() { uptime.keep(c.life) })
	return c, nil
}

// Close stops every clock and search, and releases the engines.
func (c *Club) Close() {
	c.close()
	c.keeping.Wait()
	for _, p := range []*pool{c.weakBots, c.strongBot, c.advisers} {
		p.close()
	}
}

// RenewEngines has all later searches at full strength made by new engines, which
// find any new endgame tables and remember no estimate. Those under way go on.
func (c *Club) RenewEngines() {
	c.strongBot.generation.Add(1)
	c.advisers.generation.Add(1)
}

// Start begins a game. If it is against a friend, the view has the maker's token.
func (c *Club) Start(client Client, setup Setup) (View, error) {
	s, maker, err := setup.state()
	if err != nil {
		return View{}, err
	}
	if err := s.checkAllowance(client); err != nil {
		return View{}, err
	}
	g := c.newGame(newID(), s)
	g.payer = client
	var listings []store.Record
	if client.Token = ""; s.seated() {
		g.Seats[maker], client = newSeat(client, s.Seats[maker].Name)
		listings = g.listings()
	} else {
		listings = append(listings, owner.Entry{Kind: owner.Game, ID: g.id, Made: true}.Record(client.Owner))
	}
	if err := c.admit(g, listings); err != nil {
		return View{}, err
	}
	if s.level() == 0 {
		c.lobby.dismiss(client.Owner)
	}
	return g.viewWithToken(client), nil
}

// admit stores a game that no one else knows of yet, and sets it going.
func (c *Club) admit(g *Game, listings []store.Record) error {
	g.open()
	if err := g.save(listings...); err != nil {
		g.retire()
		return err
	}
	g.wake()
	c.games.add(g)
	return nil
}

// With calls use with the game of that ID, which must not be kept afterwards.
func (c *Club) With(id string, use func(*Game) error) error {
	g, err := c.games.hold(id, c.restore)
	if err != nil {
		return err
	}
	defer c.games.release(id)
	if g.deleted.Load() {
		return ErrNoGame
	}
	return use(g)
}
