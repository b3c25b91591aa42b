package club

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

const gameBucket = "games"

// storedGame is a game in the store. It has FEN and Moves or, if 0.2.0 loaded it from a file, the record's PDN.
type storedGame struct {
	state
	FEN   string `json:"fen,omitempty"`
	Moves string `json:"moves,omitempty"`
	PDN   string `json:"pdn,omitempty"`
}

func newID() string { return strings.ToLower(rand.Text()) }

func (s *state) encode(id string) (store.Record, error) {
	stored := storedGame{state: *s}
	if s.loaded != nil {
		stored.PDN = s.record().String()
	} else {
		stored.FEN, stored.Moves = s.positions[0].FEN, movesOf(s.positions)
	}
	data, err := json.Marshal(stored)
	return store.Record{Bucket: gameBucket, Key: id, Data: data}, err
}

func movesOf(positions []PositionView) string {
	var text strings.Builder
	for _, position := range positions[1:] {
		text.WriteString(position.Move)
		text.WriteByte(' ')
	}
	return strings.TrimSpace(text.String())
}

func decode(data []byte) (s state, err error) {
	var stored storedGame
	if err := json.Unmarshal(data, &stored); err != nil {
		return s, err
	}
	if s = stored.state; stored.PDN != "" {
		if s.loaded, err = readRecord(stored.PDN); err == nil {
			s.played = s.loaded.Replay()
		}
		return s, err
	}
	start, err := board.ParseFEN(stored.FEN)
	if err != nil {
		return s, err
	}
	s.played = board.NewGame(start)
	for move := range strings.FieldsSeq(stored.Moves) {
		if err := s.played.PlayText(move); err != nil {
			return s, err
		}
	}
	return s, nil
}

func readRecord(text string) (*pdn.Game, error) {
	return pdn.NewReader(strings.NewReader(text), "").Next()
}

// restore brings a game back from the store, and sets it going.
func (c *Club) restore(id string) (*Game, error) {
	data, err := c.store.Get(gameBucket, id)
	if err != nil {
		return nil, err
	}
	if data == nil {
		return nil, ErrNoGame
	}
	s, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("the stored game is %w: %v", store.ErrDamaged, err)
	}
	if s.Clock.running() {
		// A crash may have lost the last moments of uptime.
		s.Clock.Started = min(s.Clock.Started, c.uptime.now())
	}
	g := c.newGame(id, s)
	g.size.Store(int64(len(data)))
	g.wake()
	return g, nil
}

// save stores the game, together with any other records.
func (g *Game) save(others ...store.Record) error {
	record, err := g.encode(g.id)
	if err != nil {
		return err
	}
	g.size.Store(int64(len(record.Data)))
	return g.club.store.Put(append(others, record)...)
}
