package club

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Player is one side of a game.
type Player struct {
	Name  string `json:"name"`
	Level int    `json:"level,omitempty"` // 0 for a person
}

func (p Player) isEngine() bool { return p.Level != 0 }

// Game is one game in a [Club].
type Game struct {
	id         string
	club       *Club
	players    [2]Player
	title      string
	loaded     bool            // it came from a record
	fixedPlies int             // the opening drawn by lot, which cannot be taken back
	life       context.Context // ends when the club drops the game
	drop       context.CancelFunc

	mu     sync.Mutex
	played *board.Game
	record *pdn.Game // the same moves, with tags and comments
	clock  *clock
	ending *Ending       // nil while the game goes on
	review []review.Move // nil until one is finished

	version int
	// present ends at the next change. That wakes the watchers, and stops the
	// searches and the flag timer that belonged to this version.
	present    context.Context
	endPresent context.CancelFunc

	watchers    int
	personMoved bool
	lastUsed    time.Time
}

func (g *Game) begin(club *Club) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.id, g.club = strings.ToLower(rand.Text()), club
	g.life, g.drop = context.WithCancel(club.life)
	g.endPresent = func() {}
	g.advance(g.ending)
}

// Move plays a person's move.
func (g *Game) Move(version int, text string) error {
	return g.at(version, func() error {
		if err := g.checkPersonToMove(); err != nil {
			return err
		}
		move, err := g.played.Position().ParseMove(text)
		if err != nil {
			return err
		}
		if err := g.play(move); err != nil {
			return err
		}
		g.personMoved = true
		return nil
	})
}

// TakeBack returns to the last turn of a person, with the clocks as they stood then.
func (g *Game) TakeBack(version int) error {
	return g.at(version, func() error {
		target, err := g.takeBackTarget()
		if err != nil {
			return err
		}
		for g.played.Plies() > target {
			g.played.Undo()
			g.clock.rewind()
		}
		g.record.Main.Plies = g.record.Main.Plies[:target]
		g.advance(nil)
		return nil
	})
}

// Resign gives up the game for the person who plays the engine, or else for the side to move.
func (g *Game) Resign(version int) error {
	return g.at(version, func() error {
		if err := g.checkInPlay(); err != nil {
			return err
		}
		side := g.turn()
		if g.players[side].isEngine() {
			side = side.Other()
		}
		g.advance(resignation(side))
		return nil
	})
}

// at calls do, under the lock, if the game still has that version.
func (g *Game) at(version int, do func() error) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.checkFlag() // its timer may be late
	if version != g.version {
		return fmt.Errorf("%w (version %d, now %d)", ErrStale, version, g.version)
	}
	return do()
}

// The methods below need the lock held.

func (g *Game) turn() board.Color { return g.played.Position().Turn() }

func (g *Game) checkInPlay() error {
	if g.ending != nil {
		return fmt.Errorf("the game is over: %s", g.ending.Text)
	}
	return nil
}

func (g *Game) checkPersonToMove() error {
	if g.ending == nil && g.players[g.turn()].isEngine() {
		return errors.New("it is the engine's turn")
	}
	return g.checkInPlay()
}

func (g *Game) checkFlag() {
	if g.clock.flagged() {
		g.advance(flagFall(g.turn()))
	}
}

func (g *Game) takeBackTarget() (ply int, err error) {
	if g.ending != nil && !g.ending.onBoard {
		return 0, g.checkInPlay()
	}
	for ply := g.played.Plies() - 1; ply >= g.fixedPlies; ply-- {
		if !g.players[g.played.PositionAt(ply).Turn()].isEngine() {
			return ply, nil
		}
	}
	return 0, errors.New("there is no move to take back")
}

func (g *Game) play(move board.Move) error {
	if err := g.played.Play(move); err != nil {
		return err
	}
	g.record.Main.Plies = append(g.record.Main.Plies, pdn.Ply{Move: move})
	g.clock.press()
	g.advance(nil)
	return nil
}

// advance makes a change known as a new version. Then it ends the game, as told
// or as the rules require, or else begins the next turn.
func (g *Game) advance(ending *Ending) {
	g.endPresent()
	g.present, g.endPresent = context.WithCancel(g.life)
	g.version++
	g.lastUsed, g.review = time.Now(), nil

	g.clock.stop()
	if g.ending = ending; ending == nil {
		g.ending = endingOnBoard(g.played)
	}
	if g.ending == nil {
		g.beginTurn()
	}
}

func (g *Game) beginTurn() {
	side := g.turn()
	if g.clock.start(side); g.clock.running() {
		flag := time.AfterFunc(g.clock.remaining(side), func() {
			g.mu.Lock()
			defer g.mu.Unlock()
			g.checkFlag()
		})
		context.AfterFunc(g.present, func() { flag.Stop() })
	}
	if player := g.players[side]; player.isEngine() {
		go g.reply(g.present, g.version, player.Level)
	}
}
