package club

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelso-checkers/kelso/board"
)

const longestName = 40

// seat is one side of a game.
type seat struct {
	Name  string `json:"name,omitempty"`
	Level int    `json:"level,omitempty"` // 0 for a person
	// Key is the hash of the seat's token, so that a copy of the store takes no one's seat.
	Key string `json:"key,omitempty"`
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

// seatOf returns the side that a token holds, if any.
func (s *state) seatOf(token string) (side board.Color, ok bool) {
	if token == "" || !s.seated() {
		return 0, false
	}
	key := keyOf(token)
	if s.Seats[board.White].Key == key {
		return board.White, true
	}
	return board.Black, s.Seats[board.Black].Key == key
}

// sideOf returns the side that a client acts for. Only a game between people asks for a token.
func (s *state) sideOf(token string) (board.Color, error) {
	side, ok := s.seatOf(token)
	switch {
	case ok:
		return side, nil
	case s.seated() && token == "":
		return 0, ErrNoToken
	case s.seated():
		return 0, ErrBadToken
	case s.Seats[s.turn()].isBot():
		return s.turn().Other(), nil
	}
	return s.turn(), nil
}

// takeSeat returns the seat's token, which is kept nowhere.
func (g *Game) takeSeat(side board.Color, name string) (token string) {
	token = rand.Text()
	g.Seats[side] = seat{Name: name, Key: keyOf(token)}
	g.presence.expect(side, afterRequest)
	return token
}

// Join gives the open seat to the client, and returns the game with that seat's token.
func (g *Game) Join(client Client, name string) (View, error) {
	name, err := cleanName(name)
	if err != nil {
		return View{}, err
	}
	token, err := g.join(client, name)
	if err != nil {
		return View{}, err
	}
	return g.viewWithToken(token), nil
}

func (g *Game) join(client Client, name string) (token string, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, ok := g.seatOf(client.Token); ok {
		return "", fmt.Errorf("%w: you have a seat in this game already", ErrTaken)
	}
	if !g.waiting() {
		return "", fmt.Errorf("%w, or the game is over: you can watch it", ErrTaken)
	}
	side := board.Black
	if g.Seats[side].Key != "" {
		side = board.White
	}
	err = g.change(func() error {
		token = g.takeSeat(side, name)
		if g.Clock == nil || g.presence.bothThere() {
			g.begin(g.now())
		}
		return nil
	})
	g.notePresence()
	return token, err
}

func (s *state) begin(now millis) {
	s.Begun = true
	s.Clock.start(s.turn(), now)
}
