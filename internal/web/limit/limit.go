// Package limit shares a server fairly among its clients, which it tells apart by address.
package limit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// The limits at scale 1. Each leaves room for sixty pupils behind one address.
const (
	requestBurst, requestsPerSecond = 6000, 200 // a page is about forty requests
	gameBurst, gamesPerSecond       = 600, 1
	engineBurstMS, engineMSPerSec   = 30 * 60_000, 2000
	storedBurst, storedPerSecond    = 32 << 20, 200 // 16 MiB a day
	fileBurst, filePerSecond        = 256 << 20, 64 << 10
	trafficBurst, trafficPerSecond  = 64 << 20, 4 << 20
	maxStreams                      = 300
	maxOpen                         = 2 * maxStreams // so streams leave room for moves
)

const sweepEvery = time.Minute

// ErrExceeded is the cause of every refusal for a client's own limits.
var ErrExceeded = errors.New("too much from your address")

// Clients holds what each client has used lately.
type Clients struct {
	scale float64
	turns *Queue[*Client]
	held  atomic.Int64 // bytes of bodies and unsent answers

	mu      sync.Mutex
	clients map[netip.Prefix]*Client
	swept   time.Time
}

// New returns limits that are scale times the usual. Zero sets none but those on all clients together.
func New(scale float64) *Clients {
	return &Clients{scale: scale, turns: NewQueue[*Client](Turns, 1), clients: map[netip.Prefix]*Client{}, swept: time.Now()}
}

// Client is one address's allowances. A nil Client has no limits.
type Client struct {
	requests, games, engine *rate.Limiter
	open, streams           gauge
	stored, files, traffic  *rate.Limiter // of bytes
	uploaded, unread        atomic.Int64  // bytes in memory
	overdraft               chan struct{}
}

// Of returns the client at an address. An IPv6 subscriber has a whole /64 to choose from, so that is one client.
func (c *Clients) Of(address netip.Addr) *Client {
	if c.scale == 0 {
		return nil
	}
	address = address.Unmap()
	network, _ := address.Prefix(min(address.BitLen(), 64)) // the length always fits
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.swept) > sweepEvery {
		c.sweep()
	}
	if c.clients[network] == nil {
		c.clients[network] = c.newClient()
	}
	return c.clients[network]
}

func (c *Clients) newClient() *Client {
	scaled := func(n float64) int { return int(min(math.Ceil(n*c.scale), math.MaxInt32)) }
	bucket := func(burst, perSecond float64) *rate.Limiter {
		return rate.NewLimiter(rate.Limit(perSecond*c.scale), scaled(burst))
	}
	return &Client{
		requests:  bucket(requestBurst, requestsPerSecond),
		games:     bucket(gameBurst, gamesPerSecond),
		engine:    bucket(engineBurstMS, engineMSPerSec),
		stored:    bucket(storedBurst, storedPerSecond),
		files:     bucket(fileBurst, filePerSecond),
		traffic:   bucket(trafficBurst, trafficPerSecond),
		overdraft: make(chan struct{}, 1),
		open:      gauge{limit: scaled(maxOpen)},
		streams:   gauge{limit: scaled(maxStreams)},
	}
}

// sweep forgets the clients that are as good as new.
func (c *Clients) sweep() {
	used := func(l *rate.Limiter) bool { return l.Tokens() < float64(l.Burst()) }
	for network, client := range c.clients {
		buckets := []*rate.Limiter{client.requests, client.games, client.engine, client.stored, client.files, client.traffic}
		if client.open.count.Load() == 0 && !slices.ContainsFunc(buckets, used) {
			delete(c.clients, network)
		}
	}
	c.swept = time.Now()
}

// Cost is what a request takes, beyond being one.
type Cost struct {
	Game   bool // it stores something new, or reads a file
	Stream bool // it stays open
	Slow   bool // it may take long or have a large answer, so it waits for a turn
}

// admit takes a request's cost, or refuses it. Call done when the request ends.
func (c *Client) admit(cost Cost) (done func(), err error) {
	if c == nil {
		return func() {}, nil
	}
	if err := take(c.requests, "requests"); err != nil {
		return nil, err
	}
	done = func() {
		if c.open.count.Add(-1); cost.Stream {
			c.streams.count.Add(-1)
		}
	}
	if err = c.open.raise("open requests"); cost.Stream {
		err = cmp.Or(c.streams.raise("open streams"), err)
	}
	if err == nil && cost.Game {
		err = take(c.games, "new games and studies")
	}
	if err != nil {
		done()
		return nil, err
	}
	return done, nil
}

// Check refuses while the client's engine time is used up.
func (c *Client) Check() error {
	if c != nil && c.engine.Tokens() < 1 {
		return exhausted(c.engine, 1, "engine time")
	}
	return nil
}

// Spend charges the client for an engine's time, even beyond what it has left.
func (c *Client) Spend(used time.Duration) {
	if c != nil {
		c.engine.ReserveN(time.Now(), int(min(used.Milliseconds(), int64(c.engine.Burst()))))
	}
}

// Store takes so many bytes of the client's share of the store, or refuses.
func (c *Client) Store(bytes int) error {
	if c == nil {
		return nil
	}
	return takeBytes(c.stored, bytes, "stored games and studies")
}

// Load takes so many bytes of the client's share of files to be read into memory, where they push out others'.
func (c *Client) Load(bytes int) error {
	if c == nil {
		return nil
	}
	return takeBytes(c.files, bytes, "files of games")
}

// Owe is Store for what must not be refused. The debt holds up the client's next game or study.
func (c *Client) Owe(bytes int) {
	if c != nil {
		c.stored.ReserveN(time.Now(), bytes)
	}
}

func take(bucket *rate.Limiter, what string) error {
	if bucket.Allow() {
		return nil
	}
	return exhausted(bucket, 1, what)
}

func takeBytes(bucket *rate.Limiter, bytes int, what string) error {
	if bucket.AllowN(time.Now(), bytes) {
		return nil
	}
	return exhausted(bucket, bytes, fmt.Sprintf("%s, %d MiB,", what, bucket.Burst()>>20))
}

func exhausted(bucket *rate.Limiter, wanted int, what string) error {
	seconds := max(math.Ceil((float64(wanted)-bucket.Tokens())/float64(bucket.Limit())), 1)
	return exceededf("the limit on %s is reached; try again in %v", what, time.Duration(seconds)*time.Second)
}

type gauge struct {
	count atomic.Int64
	limit int
}

// raise counts one more, even when it refuses.
func (g *gauge) raise(what string) error {
	if g.count.Add(1) > int64(g.limit) {
		return exceededf("the limit is %d %s", g.limit, what)
	}
	return nil
}
