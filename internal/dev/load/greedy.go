package load

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// The numbers of the two visitors, beyond those of the tables' players.
const greedyNumber, modestNumber = 0xffff, 0xfffe

// greedy is one address that takes all that the limits allow, of everything at once.
type greedy struct {
	*player
	crowd *crowd
	// What it has made beforehand.
	file, large []byte
	studies     []game
	longGame    game
}

// habit is something that so many connections do over and over.
type habit struct {
	connections int
	do          func(context.Context) error
}

// beGreedy prepares a greedy client, and returns a function that runs it until its context ends.
func (c *crowd) beGreedy(ctx context.Context) (run func(context.Context), err error) {
	g := &greedy{player: newPlayer(c.url, greedyNumber), crowd: c}
	g.transport.MaxIdleConnsPerHost = 100
	if err := g.prepare(ctx); err != nil {
		return nil, fmt.Errorf("preparing the greedy client: %w", err)
	}
	habits := []habit{
		{1, g.storeStudy}, {4, g.editStudy}, {60, g.leaveUnread}, {20, g.hangUp},
		{8, g.analyse}, {4, g.review}, {4, g.playOrion},
		{4, g.stallUpload}, {3, g.upload},
		{200, g.watch}, {1, g.shuffle},
	}
	return func(ctx context.Context) {
		defer g.close()
		var connections sync.WaitGroup
		for _, h := range habits {
			for range h.connections {
				connections.Go(func() { g.repeat(ctx, h) })
			}
		}
		connections.Wait()
	}, nil
}

func (g *greedy) repeat(ctx context.Context, h habit) {
	for ctx.Err() == nil {
		err := h.do(ctx)
		if ctx.Err() != nil {
			return
		}
		g.crowd.measure(func(r *Report) { r.Taken.add(0, err) })
		// Its requests would otherwise be refused for their number alone, which costs the server nothing.
		if sleep(ctx, time.Duration(h.connections)*retryPause); err != nil {
			sleep(ctx, time.Second)
		}
	}
}

func (g *greedy) prepare(ctx context.Context) (err error) {
	const almostMiB = 1<<20 - 1<<10
	record := []byte(`[Event "Open"] ` + movesOf(randomPlay(60)) + " *\n")
	g.file = bytes.Repeat(record, min(32*almostMiB/len(record), 99_000))
	study := func(text string) []byte { return fmt.Appendf(nil, `{"pdn": %q}`, text) }
	g.large = study("11-15 {" + strings.Repeat("<", almostMiB) + "} *")
	dense := study(`[FEN "B:WK32:BK1"] ` + strings.Repeat("1-5 32-28 5-1 28-32 "+strings.Repeat("{a} ", 150), 1240) + "*")
	for _, body := range [][]byte{g.large, dense, study(randomGame())} {
		made, err := g.send(ctx, "POST", "/api/studies", body)
		if err != nil {
			return err
		}
		g.studies = append(g.studies, made)
	}
	g.longGame, err = g.send(ctx, "POST", "/api/games", map[string]string{"opponent": "human", "moves": longOpening()})
	return err
}

// longOpening returns the moves of a game that is still going after many.
func longOpening() string {
	for {
		if played := randomPlay(200); played.Status() == board.InPlay {
			return movesOf(played)
		}
	}
}

func (g *greedy) anyStudy() game { return g.studies[rand.IntN(len(g.studies))] }

// drain makes a request and reads all of the answer.
func (p *player) drain(ctx context.Context, method, path, token string, body io.Reader) error {
	answer, err := p.request(ctx, method, path, token, body)
	if err != nil {
		return err
	}
	defer answer.Close()
	_, err = io.Copy(io.Discard, answer)
	return err
}

func (g *greedy) storeStudy(ctx context.Context) error {
	return g.drain(ctx, "POST", "/api/studies", "", bytes.NewReader(g.large))
}

func (g *greedy) editStudy(ctx context.Context) error {
	study := g.anyStudy()
	now, err := g.send(ctx, "GET", "/api/studies/"+study.ID, nil)
	if err != nil {
		return err
	}
	edit, _ := json.Marshal(map[string]any{"version": now.Version, "action": "mark", "at": "1", "text": []string{"!", "?"}[now.Version%2]})
	return g.drain(ctx, "POST", "/api/studies/"+study.ID+"/edit", study.Token, bytes.NewReader(edit))
}

// leaveUnread asks for several large answers, since the system's buffers would take one.
func (g *greedy) leaveUnread(ctx context.Context) error {
	host := strings.TrimPrefix(g.url, "http://")
	connection, err := new(net.Dialer).DialContext(ctx, "tcp", host)
	if err != nil {
		return err
	}
	defer connection.Close()
	request := fmt.Sprintf("GET /api/studies/%s HTTP/1.1\r\nHost: %s\r\nX-Forwarded-For: %s\r\n\r\n", g.anyStudy().ID, host, g.address)
	_, err = io.WriteString(connection, strings.Repeat(request, 4))
	sleep(ctx, rand.N(30*time.Second))
	return err
}

func (g *greedy) hangUp(ctx context.Context) error {
	ctx, leave := context.WithTimeout(ctx, retryPause)
	defer leave()
	if err := g.drain(ctx, "GET", "/api/studies/"+g.anyStudy().ID, "", nil); ctx.Err() == nil {
		return err
	}
	return nil
}

func (g *greedy) analyse(ctx context.Context) error {
	return g.drain(ctx, "GET", "/api/games/"+g.longGame.ID+"/analysis?ply=2", "", nil)
}

func (g *greedy) review(ctx context.Context) error {
	study := g.studies[len(g.studies)-1]
	return g.drain(ctx, "POST", "/api/studies/"+study.ID+"/review", study.Token, nil)
}

func (g *greedy) playOrion(ctx context.Context) error {
	_, err := g.send(ctx, "POST", "/api/games", map[string]any{"level": 8, "color": "white", "fen": midgame})
	sleep(ctx, 2*time.Second)
	return err
}

func (g *greedy) stallUpload(ctx context.Context) error {
	body, rest := io.Pipe()
	defer context.AfterFunc(ctx, func() { rest.CloseWithError(ctx.Err()) })()
	defer time.AfterFunc(10*time.Second, func() { rest.Close() }).Stop()
	return g.drain(ctx, "POST", "/api/collections", "", io.MultiReader(bytes.NewReader(g.file[:512<<10]), body))
}

// upload changes the file each time, so that the server must read it again.
func (g *greedy) upload(ctx context.Context) error {
	first := strings.NewReader(fmt.Sprintf("[Event \"%d\"] 11-15 *\n", rand.Int()))
	return g.drain(ctx, "POST", "/api/collections", "", io.MultiReader(first, bytes.NewReader(g.file)))
}

func (g *greedy) watch(ctx context.Context) error {
	return g.drain(ctx, "GET", "/api/games/"+g.longGame.ID+"/watch", "", nil)
}

// shuffle plays a move and takes it back, so that the long game goes to all its watchers each time.
func (g *greedy) shuffle(ctx context.Context) error {
	path := "/api/games/" + g.longGame.ID
	now, err := g.send(ctx, "GET", path, nil)
	if err != nil {
		return err
	}
	if len(now.Positions) > len(g.longGame.Positions) {
		_, err = g.send(ctx, "POST", path+"/take-back", map[string]int{"version": now.Version})
	} else {
		_, err = g.send(ctx, "POST", path+"/move", now.randomMove())
	}
	return err
}
