package club

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

// memoryStore is a disk that can fill up, and that works under synctest.
type memoryStore struct {
	mu      sync.Mutex
	records map[string][]byte
	full    bool
}

func newMemoryStore() *memoryStore { return &memoryStore{records: map[string][]byte{}} }

func (m *memoryStore) Get(bucket, key string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.records[bucket+"/"+key], nil
}

func (m *memoryStore) Put(records ...store.Record) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.full {
		return store.ErrUnwritable
	}
	for _, r := range records {
		m.records[r.Bucket+"/"+r.Key] = r.Data
	}
	return nil
}

func setFull(c *Club, full bool) {
	m := c.store.(*memoryStore)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.full = full
}

// crash closes a club, and returns what its store held the moment before.
func crash(c *Club) Store {
	m := c.store.(*memoryStore)
	m.mu.Lock()
	left := &memoryStore{records: maps.Clone(m.records)}
	m.mu.Unlock()
	c.Close()
	return left
}

func newClub(t *testing.T, moveTime time.Duration) *Club {
	return openClub(t, newMemoryStore(), moveTime)
}

func openClub(t *testing.T, store Store, moveTime time.Duration) *Club {
	club, err := Open(Config{Store: store, MoveTime: moveTime, NewEngine: func() (*engine.Engine, error) {
		e := engine.New()
		return e, errors.Join(e.SetOption("Hash", "1"), e.SetOption("EndgamePath", ""))
	}})
	must(t, err)
	t.Cleanup(club.Close)
	return club
}

// hold returns a game that stays in memory.
func hold(t *testing.T, club *Club, id string) *Game {
	t.Helper()
	g, err := club.games.hold(id, club.restore)
	must(t, err)
	return g
}

func start(t *testing.T, setup Setup) *Game {
	return startIn(t, newClub(t, 20*time.Millisecond), setup)
}

func startIn(t *testing.T, club *Club, setup Setup) *Game {
	t.Helper()
	view, err := club.Start(Client{}, setup)
	must(t, err)
	return hold(t, club, view.ID)
}

// load stores a game as 0.2.0 did when it loaded a record, and brings it back.
func load(t *testing.T, text string) *Game {
	t.Helper()
	record, err := readRecord(text)
	must(t, err)
	data, err := json.Marshal(storedGame{state: state{Version: 1, Ending: endingOnBoard(record.Replay())}, PDN: text})
	must(t, err)
	club := newClub(t, 20*time.Millisecond)
	must(t, club.store.Put(store.Record{Bucket: Bucket, Key: "loaded", Data: data}))
	return hold(t, club, "loaded")
}

// player is a client at a game.
type player struct {
	*Game
	Client
}

func (p player) see() View { return p.View(p.Client) }

// cmd returns a command for the game as it stands.
func (p player) cmd() Command { return Command{p.Client, p.see().Version} }

func see(g *Game) View    { return player{Game: g}.see() }
func cmd(g *Game) Command { return player{Game: g}.cmd() }

// connect watches the game until leave is called.
func (p player) connect(t *testing.T) (leave func()) {
	next, leave := iter.Pull(p.Watch(t.Context(), p.Client, nil))
	next()
	t.Cleanup(leave)
	return leave
}

func invite(t *testing.T, control TimeControl) (black player) {
	t.Helper()
	club := newClub(t, 20*time.Millisecond)
	view, err := club.Start(Client{}, Setup{Opponent: "friend", Name: "Ann", TimeControl: control})
	must(t, err)
	return player{hold(t, club, view.ID), Client{Token: view.Token}}
}

func join(t *testing.T, g *Game) player {
	t.Helper()
	view, err := g.Join(Client{}, "Bo")
	must(t, err)
	return player{g, Client{Token: view.Token}}
}

// startFriends returns the players of a game between people, after some moves.
func startFriends(t *testing.T, control TimeControl, moves string) (black, white player) {
	t.Helper()
	black = invite(t, control)
	white = join(t, black.Game)
	for ply, move := range strings.Fields(moves) {
		mover := []player{black, white}[ply%2]
		must(t, mover.Move(mover.cmd(), move))
	}
	return black, white
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func playMoves(t *testing.T, g *Game, moves string) {
	t.Helper()
	for move := range strings.FieldsSeq(moves) {
		must(t, g.Move(cmd(g), move))
	}
}

// awaitPerson returns the game once a person is to move or it is over.
func awaitPerson(t *testing.T, g *Game) View {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for view := range g.Watch(ctx, Client{}, nil) {
		if len(view.Routes) > 0 || view.Ending != nil {
			return *view
		}
	}
	t.Fatal("the engine did not move")
	return View{}
}

func wantEnding(t *testing.T, g *Game, winner, reason, text string) {
	t.Helper()
	view := see(g)
	if e := view.Ending; e == nil || e.Winner != winner || e.Reason != reason || !strings.Contains(e.Text, text) {
		t.Fatalf("ending %+v, want winner %q by %s, saying %q", e, winner, reason, text)
	}
	if len(view.Routes) > 0 {
		t.Errorf("a finished game offers %v", view.Routes)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error %v, want one that says %q", err, text)
	}
}

func wantErrorIs(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("error %v, want %q", err, want)
	}
}
