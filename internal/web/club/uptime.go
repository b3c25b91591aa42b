package club

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/store"
)

const (
	clubBucket = "club"
	uptimeKey  = "uptime"
	// heartbeat is the most thinking time that a crash gives back to a player.
	heartbeat = time.Second
)

// millis is a time in milliseconds.
type millis int64

func (m millis) duration() time.Duration { return time.Duration(m) * time.Millisecond }

// uptime is the time for which the club has been open, over all its runs. The
// games' clocks are read against it, so they stand still while the server is
// down, and no game needs a visit when it comes back.
type uptime struct {
	store   Store
	base    millis
	resumed time.Time

	mu    sync.Mutex
	until millis // when the last running clock runs out
}

type storedUptime struct {
	Now   millis `json:"now_ms"`
	Until millis `json:"until_ms"`
}

func resumeUptime(store Store) (*uptime, error) {
	var stored storedUptime
	data, err := store.Get(clubBucket, uptimeKey)
	if err == nil && data != nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the club's clock: %w", err)
	}
	return &uptime{store: store, base: stored.Now, resumed: time.Now(), until: stored.Until}, nil
}

func (u *uptime) now() millis { return u.base + millis(time.Since(u.resumed).Milliseconds()) }

// matters says that a clock runs until then.
func (u *uptime) matters(until millis) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.until = max(u.until, until)
}

// keep stores the time while any clock may be running, and lastly when ctx ends.
func (u *uptime) keep(ctx context.Context) {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for saved := u.base; ctx.Err() == nil; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
		u.mu.Lock()
		stored := storedUptime{u.now(), u.until}
		u.mu.Unlock()
		if saved >= stored.Until {
			continue
		}
		data, _ := json.Marshal(stored) // two numbers cannot fail
		if u.store.Put(store.Record{Bucket: clubBucket, Key: uptimeKey, Data: data}) == nil {
			saved = stored.Now
		}
	}
}
