package club

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/web/owner"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

const longestName = 40

// seat is one side of a game.
type seat struct {
	Name  string `json:"name,omitempty"`
	Level int    `json:"level,omitempty"` // 0 for a person
	// Key is the hash of the seat's token, so that a copy of the store takes no one's seat.
	Key     string   `json:"key,omitempty"`
	Owner   owner.ID `json:"owner,omitempty"`   // whose list gets a rematch
	Removed bool     `json:"removed,omitempty"` // its player has given the game up, which is kept for the other
}

func (s seat) isBot() bool { return s.Level != 0 }

func keyOf(token string) string {
	sum := sha256.Sum256([]byte(token))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}

// cleanName returns a name on one line, without characters that would rearrange the text around it.
func cleanName(name string) (string, error) {
	name = strings.Join(strings.Fields(name), " ")
	if length := utf8.RuneCountInString(name); length > longestName {
		return "", fmt.Errorf("a name may have %d characters, not %d", longestName, length)
	}
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
		return "", errors.New("a name may hold no control characters")
	}
	return name, nil
}

// holds reports whether a client has a seat: by its token if it sends one, and else by its owner's list.
func (s *state) holds(client Client, side board.Color) bool {
	key := s.Seats[side].Key
	if client.Token != "" {
		return key == keyOf(client.Token)
	}
	return slices.Contains(client.SeatKeys, key)
}

// seatOf returns the side that a client holds, if any. Who holds both acts for the side to move.
func (s *state) seatOf(client Client) (side board.Color, ok bool) {
	if s.holds(client, s.turn()) {
		return s.turn(), true
	}
	return s.turn().Other(), s.holds(client, s.turn().Other())
}

// sideOf returns the side that a client acts for. Only a game between people asks for a seat.
func (s *state) sideOf(client Client) (board.Color, error) {
	side, ok := s.seatOf(client)
	switch {
	case ok:
		return side, nil
	case s.seated() && client.Token == "":
		return 0, ErrNoToken
	case s.seated():
		return 0, ErrBadToken
	case s.Seats[s.turn()].isBot():
		return s.turn().Other(), nil
	}
	return s.turn(), nil
}

// newSeat returns a seat for a client, and the client with its token, which is kept nowhere.
func newSeat(client Client, name string) (seat, Client) {
	client.Token = rand.Text()
	return seat{Name: name, Key: keyOf(client.Token), Owner: client.Owner}, client
}

// listing returns the record that puts a game in the list of a seat's owner, who may hold the other seat too.
func (s seat) listing(game string, held ...string) store.Record {
	return owner.Entry{Kind: owner.Game, ID: game, Seats: append(slices.Clip(held), s.Key)}.Record(s.Owner)
}

// listings returns the records that put a new game in its players' lists.
func (g *Game) listings() (records []store.Record) {
	for side, seat := range g.Seats {
		g.Seats[side].Owner, _ = seat.Owner.Current(g.club.store) // a store that cannot be read takes no new game either
	}
	var held []string
	for _, seat := range g.Seats {
		if seat.Owner != "" {
			records = append(records, seat.listing(g.id, held...))
		}
		if g.Seats[board.Black].Owner == g.Seats[board.White].Owner {
			held = []string{seat.Key}
		}
	}
	return records
}

// Join gives the open seat to the client, and returns the game with that seat's
// token. For a client who has taken the seat already it only returns the game.
func (g *Game) Join(client Client, name string) (View, error) {
	name, err := cleanName(name)
	if err != nil {
		return View{}, err
	}
	g.locked(func() { client, err = g.join(client, name) })
	if err != nil {
		return View{}, err
	}
	return g.viewWithToken(client), nil
}

func (g *Game) join(client Client, name string) (Client, error) {
	switch _, seated := g.seatOf(client); {
	case seated && !g.waiting():
		return client, nil
	case seated && client.Token != "":
		return client, fmt.Errorf("%w: you have a seat in this game already", ErrTaken)
	case !g.waiting():
		return client, fmt.Errorf("%w, or the game is over: you can watch it", ErrTaken)
	}
	side := board.Black
	if g.Seats[side].Key != "" {
		side = board.White
	}
	taken, client := newSeat(client, name)
	err := g.change(func() error {
		g.Seats[side] = taken
		return nil
	}, taken.listing(g.id, client.SeatKeys...))
	if err == nil {
		g.club.lobby.dismiss(g.Seats[board.Black].Owner, g.Seats[board.White].Owner)
	}
	return client, err
}
