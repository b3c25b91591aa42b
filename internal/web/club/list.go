package club

import (
	"cmp"
	"errors"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/web/owner"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

// Summary is a line about a game, for a list.
type Summary struct {
	ID      string            `json:"id"`
	Created time.Time         `json:"created"`
	Title   string            `json:"title,omitempty"`
	Players map[string]Player `json:"players"`
	FEN     string            `json:"fen"`
	Turn    string            `json:"turn"`
	Setup   *Setup            `json:"setup,omitempty"`
	Ending  *Ending           `json:"ending,omitempty"`
	Waiting bool              `json:"waiting,omitempty"`
	Offer   *OfferView        `json:"offer,omitempty"`
	Rematch string            `json:"rematch,omitempty"`
	Seat    string            `json:"seat,omitempty"`
	// Due says that another person waits for the viewer's move or answer.
	Due bool `json:"due,omitempty"`
}

func (s *state) summary(id string, client Client) Summary {
	summary := Summary{
		ID: id, Created: s.Created, Title: s.Title, Players: s.players(), FEN: s.played.Position().String(), Turn: colorName(s.turn()),
		Setup: s.Setup, Ending: s.Ending, Waiting: s.waiting(), Offer: s.Offer.view(), Rematch: s.Rematch,
	}
	if side, ok := s.seatOf(client); ok {
		summary.Seat = colorName(side)
		summary.Due = s.checkInPlay() == nil && side == s.turn() || s.Offer != nil && s.Offer.By != side
	}
	return summary
}

// Compare puts first the games in which a person waits for the viewer, then the
// others between people, then those left unfinished; and in each the newest first.
func (s Summary) Compare(other Summary) int {
	return cmp.Or(cmp.Compare(s.rank(), other.rank()), other.Created.Compare(s.Created), cmp.Compare(s.ID, other.ID))
}

func (s Summary) rank() int {
	switch {
	case s.Due:
		return 0
	case s.Ending == nil && s.Seat != "":
		return 1
	case s.Ending == nil:
		return 2
	}
	return 3
}

// Summary returns how the game stands, and who is connected.
func (g *Game) Summary(client Client) Summary {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.checkFlag()
	summary := g.summary(g.id, client)
	summary.Players = g.presentPlayers()
	return summary
}

// Summary returns how a game stands in the store. Lists are long, so it brings no game into memory.
func (c *Club) Summary(id string, client Client) (Summary, error) {
	s, err := c.peek(id, lastPosition)
	if err != nil {
		return Summary{}, err
	}
	return s.summary(id, client), nil
}

// PDN returns a game as it stands in the store.
func (c *Club) PDN(id string) (string, error) {
	s, err := c.peek(id, allMoves)
	if err != nil {
		return "", err
	}
	return s.timedRecord().String(), nil
}

func (c *Club) peek(id string, part extent) (state, error) {
	s, _, err := c.read(id, part)
	if err == nil && s.Clock.flagged(c.uptime.now()) {
		s.advance(flagFall(s.turn()), c.uptime.now())
	}
	return s, err
}

// Prove returns the entries that a client may list by a seat's token or, if
// the game has no seats, by knowing its address. A rematch may have begun while
// the player was away, so that comes too.
func (c *Club) Prove(id, token string) (entries []owner.Entry) {
	for range 2 {
		s, err := c.peek(id, lastPosition)
		if err != nil {
			break
		}
		if side, ok := s.seatOf(Client{Token: token}); ok && !s.Seats[side].Removed {
			entries = append(entries, owner.Entry{Kind: owner.Game, ID: id, Seats: []string{s.Seats[side].Key}})
		} else if !s.seated() {
			entries = append(entries, owner.Entry{Kind: owner.Game, ID: id})
		}
		id = s.Rematch
	}
	return entries
}

// Remove gives up the client's part in a game, and stores the record that takes
// it off the list. The game is deleted if no one else has a seat in it, and the
// client has one or made the game.
func (g *Game) Remove(client Client, made bool, unlisting store.Record) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.checkFlag()
	_, seated := g.seatOf(client)
	if seated && g.checkInPlay() == nil {
		return errors.New("the game is still on: finish it, or resign, before you remove it")
	}
	if !seated && !made {
		return g.club.store.Put(unlisting)
	}
	seats, kept := g.Seats, false
	for side := range seats {
		seats[side].Removed = seats[side].Removed || g.holds(client, board.Color(side))
		kept = kept || seats[side].Key != "" && !seats[side].Removed
	}
	if kept {
		return g.change(func() error {
			g.Seats, g.Offer = seats, nil
			return nil
		}, unlisting)
	}
	if err := g.club.store.Put(unlisting, store.Record{Bucket: Bucket, Key: g.id}); err != nil {
		return err
	}
	g.deleted.Store(true)
	g.retire()
	return nil
}
