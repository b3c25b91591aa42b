// Package club runs games for people: against the engine or each other, with
// clocks, offers, hints and reviews. It knows nothing of HTTP or of drawing.
//
// A [Club] holds the games and the engines that they share. Every change to a
// [Game] names the version that its author last saw, and is refused if the game
// has moved on since.
package club

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// The bounds on a club's work.
const (
	maxGames     = 100
	maxOpponents = 4 // searches for the engine's moves; more wait their turn
	maxAdvisers  = 4 // searches for hints, offers, analysis and reviews; more are refused
)

// Refusals that callers tell apart. Any other error is a request that the
// rules or the state of the game do not allow.
var (
	ErrNoGame = errors.New("there is no such game: games last only while the server runs")
	ErrStale  = errors.New("the game has changed since this request was made")
	ErrBusy   = errors.New("the server is busy")
)

// Config says how a club's engines play.
type Config struct {
	// NewEngine makes an engine with the user's options.
	NewEngine func() (*engine.Engine, error)
	// MoveTime is the longest that the engine thinks about a move or a hint.
	MoveTime time.Duration
}

// Club holds games. Its methods, and its games', may be called from any goroutine.
type Club struct {
	moveTime time.Duration
	// Two pools, so that analysis can never make the engine lose on time.
	opponents, advisers *pool

	life  context.Context
	close context.CancelFunc

	mu    sync.Mutex
	games map[string]*Game
}

// NewClub returns a club with no games. Close it after use.
func NewClub(config Config) *Club {
	c := &Club{
		moveTime:  config.MoveTime,
		opponents: newPool(maxOpponents, config.NewEngine),
		advisers:  newPool(maxAdvisers, config.NewEngine),
		games:     map[string]*Game{},
	}
	c.life, c.close = context.WithCancel(context.Background())
	return c
}

// Close stops every clock and search, and releases the engines.
func (c *Club) Close() {
	c.close()
	c.opponents.close()
	c.advisers.close()
}

// Start begins a game.
func (c *Club) Start(setup Setup) (*Game, error) {
	g, err := setup.game()
	if err != nil {
		return nil, err
	}
	return c.admit(g)
}

// Load makes a game of a record, which it keeps. If the record has no result,
// two people may play on from its last position.
func (c *Club) Load(record *pdn.Game) (*Game, error) { return c.admit(recordedGame(record)) }

// Game returns the game with that ID.
func (c *Club) Game(id string) (*Game, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	g, ok := c.games[id]
	if !ok {
		return nil, ErrNoGame
	}
	return g, nil
}

func (c *Club) admit(g *Game) (*Game, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.games) >= maxGames && !c.dropOne() {
		return nil, fmt.Errorf("%w: its limit of %d games are all being watched", ErrBusy, maxGames)
	}
	g.begin(c)
	c.games[g.id] = g
	return g, nil
}

// dropOne forgets the unwatched game that is least likely to be missed.
func (c *Club) dropOne() bool {
	var victim *Game
	var least worth
	for _, g := range c.games {
		if w := g.worth(); !w.watched && (victim == nil || w.less(least)) {
			victim, least = g, w
		}
	}
	if victim == nil {
		return false
	}
	victim.drop()
	delete(c.games, victim.id)
	return true
}

// worth is how much a game would be missed.
type worth struct {
	watched  bool
	played   bool // a person has moved, so the game is nowhere else
	lastUsed time.Time
}

func (w worth) less(other worth) bool {
	if w.played != other.played {
		return other.played
	}
	return w.lastUsed.Before(other.lastUsed)
}
