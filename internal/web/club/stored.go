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

// Bucket holds the games, by their IDs.
const Bucket = "games"

// largeRecord is more than any game that was played here takes. One that was loaded
// from a file can need a hundred MiB to read, so such games are read one at a time.
const largeRecord = 256 << 10

// storedGame is a game in the store. It has FEN and Moves or, if 0.2.0 loaded it from a file, the record's PDN.
type storedGame struct {
	state
	FEN      string `json:"fen,omitempty"`
	Moves    string `json:"moves,omitempty"`
	PDN      string `json:"pdn,omitempty"`
	Position string `json:"position,omitempty"` // after the moves, so that a list need not replay them
}

func newID() string { return strings.ToLower(rand.Text()) }

func (s *state) encode(id string) (store.Record, error) {
	stored := storedGame{state: *s, Position: s.played.Position().String()}
	if s.loaded != nil {
		stored.PDN = s.record().String()
	} else {
		stored.FEN, stored.Moves = s.positions[0].FEN, movesOf(s.positions)
	}
	data, err := json.Marshal(stored)
	return store.Record{Bucket: Bucket, Key: id, Data: data}, err
}

func movesOf(positions []PositionView) string {
	var text strings.Builder
	for _, position := range positions[1:] {
		text.WriteString(position.Move)
		text.WriteByte(' ')
	}
	return strings.TrimSpace(text.String())
}

// extent is how much of a stored game is read.
type extent bool

const lastPosition, allMoves extent = false, true

func decode(data []byte, part extent) (s state, err error) {
	var stored storedGame
	if err := json.Unmarshal(data, &stored); err != nil {
		return s, err
	}
	if part == lastPosition && stored.Position != "" {
		stored.FEN, stored.Moves, stored.PDN = stored.Position, "", ""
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

// read returns a game as the store has it, and its size there.
func (c *Club) read(id string, part extent) (s state, size int, err error) {
	data, err := c.store.Get(Bucket, id)
	if err != nil {
		return s, 0, err
	}
	if data == nil {
		return s, 0, ErrNoGame
	}
	if len(data) > largeRecord {
		c.games.readingLarge.Lock()
		defer c.games.readingLarge.Unlock()
	}
	if s, err = decode(data, part); err != nil {
		return s, 0, fmt.Errorf("the stored game is %w: %v", store.ErrDamaged, err)
	}
	err = s.resume(c.uptime)
	return s, len(data), err
}

// restore brings a game back from the store, and sets it going.
func (c *Club) restore(id string) (*Game, error) {
	s, size, err := c.read(id, allMoves)
	if err != nil {
		return nil, err
	}
	g := c.newGame(id, s)
	g.size.Store(int64(size))
	if g.live() && g.MoveDue == 0 { // 0.2.0 did not count the wait for a move
		g.MoveDue = g.now() + millisOf(patience)
		_ = g.save() // if that fails, the wait begins later still
	}
	g.wake()
	return g, nil
}

// save stores the game, together with any other records.
func (g *Game) save(others ...store.Record) error {
	record, err := g.encode(g.id)
	if err != nil {
		return err
	}
	if g.size.Load() == 0 { // later versions only add legal moves
		if _, err := decode(record.Data, allMoves); err != nil {
			return fmt.Errorf("the game could not be read back from the store: %w", err)
		}
	}
	g.size.Store(int64(len(record.Data)))
	return g.club.store.Put(append(others, record)...)
}
