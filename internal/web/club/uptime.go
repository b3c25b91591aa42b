package club

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/store"
)

const (
	clubBucket = "club"
	uptimeKey  = "uptime"
	runPrefix  = "run/"
	// heartbeat is the most thinking time that a crash gives back to a player.
	heartbeat = time.Second
	// idleBeat serves while no clock runs, and only games with none are waiting.
	idleBeat = 10 * time.Minute
)

// millis is a time in milliseconds.
type millis int64

func millisOf(d time.Duration) millis    { return millis(d.Milliseconds()) }
func (m millis) duration() time.Duration { return time.Duration(m) * time.Millisecond }

// uptime is the time for which the club has been open, over all its runs.
// Clocks and waits are read against it, so they stand still while the server
// is down, and no game needs a visit when it comes back.
type uptime struct {
	store   Store
	run     string // names this run
	base    millis
	resumed time.Time
	until   atomic.Int64 // when the last running clock runs out
}

type storedUptime struct {
	Now millis `json:"now_ms"`
}

func resumeUptime(store Store) (u *uptime, err error) {
	u = &uptime{store: store, run: rand.Text()[:12], resumed: time.Now()}
	u.base, err = u.read(uptimeKey)
	return u, err
}

// endOf returns when an earlier run ended, or 0 if that is not known.
func (u *uptime) endOf(run string) (millis, error) { return u.read(runPrefix + run) }

func (u *uptime) read(key string) (millis, error) {
	var stored storedUptime
	data, err := u.store.Get(clubBucket, key)
	if err == nil && data != nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil {
		return 0, fmt.Errorf("reading the club's clock: %w", err)
	}
	return stored.Now, nil
}

func (u *uptime) now() millis { return u.base + millisOf(time.Since(u.resumed)) }

// matters says that a clock runs until then.
func (u *uptime) matters(until millis) {
	for known := u.until.Load(); known < int64(until) && !u.until.CompareAndSwap(known, int64(until)); {
		known = u.until.Load()
	}
}

// keep stores the time until ctx ends: often while any clock may be running, and else seldom.
func (u *uptime) keep(ctx context.Context) {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for saved := u.base; ctx.Err() == nil; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
		now := u.now()
		if saved >= millis(u.until.Load()) && now-saved < millisOf(idleBeat) {
			continue
		}
		data, _ := json.Marshal(storedUptime{now}) // a number cannot fail
		total := store.Record{Bucket: clubBucket, Key: uptimeKey, Data: data}
		if u.store.Put(total, store.Record{Bucket: clubBucket, Key: runPrefix + u.run, Data: data}) == nil {
			saved = now
		}
	}
}
