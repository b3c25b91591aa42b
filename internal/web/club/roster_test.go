package club

import (
	"sync/atomic"
	"testing"
	"time"
)

// slowStore answers for one game only when it is told to.
type slowStore struct {
	Store
	slowID       string
	asked, reply chan struct{}
	reads        atomic.Int32
}

func (s *slowStore) Get(bucket, key string) ([]byte, error) {
	if key == s.slowID && s.reads.Add(1) == 1 {
		close(s.asked)
		<-s.reply
	}
	return s.Store.Get(bucket, key)
}

func TestAGameThatIsBeingReadHoldsUpNoOther(t *testing.T) {
	slow := start(t, Setup{Opponent: "human"})
	other := startIn(t, slow.club, Setup{Opponent: "human"})
	data := &slowStore{Store: crash(slow.club), slowID: slow.id, asked: make(chan struct{}), reply: make(chan struct{})}
	club := openClub(t, data, time.Millisecond)

	found := make(chan *Game)
	for range 2 {
		go func() {
			g, _ := club.games.hold(slow.id, club.restore)
			found <- g
		}()
	}
	<-data.asked
	playMoves(t, hold(t, club, other.id), "11-15")
	close(data.reply)
	if first, second := <-found, <-found; first == nil || first != second || data.reads.Load() != 1 {
		t.Errorf("%d reads gave the games %p and %p", data.reads.Load(), first, second)
	}

	wantErrorIs(t, club.With("absent", nil), ErrNoGame)
	if len(club.games.byID) != 2 {
		t.Errorf("the roster has %d entries for two games", len(club.games.byID))
	}
}

func TestAGameThatWouldNotReadBackIsNotStored(t *testing.T) {
	club := newClub(t, time.Millisecond)
	s, _, err := Setup{Opponent: "human", Moves: "11-15"}.state()
	must(t, err)
	g := club.newGame("unreadable", s)
	g.positions[1].Move = "11-19"
	wantError(t, g.save(), "could not be read back")
	wantErrorIs(t, club.With(g.id, nil), ErrNoGame)
}
