package load

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// game is as much of the server's answer as a player needs.
type game struct {
	ID, Token, Turn string
	Version         int
	Positions       []position
	Routes          [][]int
	Ending          *struct{}
}

func (g game) randomMove() map[string]any {
	squares := strings.Trim(fmt.Sprint(g.Routes[rand.IntN(len(g.Routes))]), "[]")
	return map[string]any{"version": g.Version, "move": strings.ReplaceAll(squares, " ", "-")}
}

type position struct{ Move string }

// player is a browser, with connections of its own.
type player struct {
	url, token string
	// address is what a proxy would report, so that the limits for each client apply as they do in use.
	address   string
	transport *http.Transport
}

func newPlayer(url string, number int) *player {
	// The range is set aside for benchmarks, and goes only into a header.
	address := fmt.Sprintf("198.18.%d.%d", number>>8&255, number&255)
	return &player{url: url, address: address, transport: &http.Transport{DisableCompression: true}}
}

func (p *player) close() { p.transport.CloseIdleConnections() }

func (p *player) request(ctx context.Context, method, path, token string, body io.Reader) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, p.url+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("X-Forwarded-For", p.address)
	response, err := p.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusBadRequest {
		defer response.Body.Close()
		text, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s: %s", response.Status, bytes.TrimSpace(text))
	}
	return response.Body, nil
}

// send takes a body of bytes as it is, and any other as JSON.
func (p *player) send(ctx context.Context, method, path string, body any) (g game, err error) {
	text, raw := body.([]byte)
	if body != nil && !raw {
		if text, err = json.Marshal(body); err != nil {
			return g, err
		}
	}
	answer, err := p.request(ctx, method, path, p.token, bytes.NewReader(text))
	if err != nil {
		return g, err
	}
	defer answer.Close()
	if text, err = io.ReadAll(answer); err != nil {
		return g, err
	}
	err = json.Unmarshal(text, &g)
	return g, err
}

// arrival is a line of a stream.
type arrival struct {
	version int
	at      time.Time
}

// follow watches a game until ctx ends, and connects again whenever the stream
// ends. The channel holds the arrival of the newest version.
func (p *player) follow(ctx context.Context, id string) <-chan arrival {
	newest, token, seen := make(chan arrival, 1), p.token, 0
	arrived := func(version int) {
		if version > seen {
			seen = version
			select {
			case <-newest:
			default:
			}
			newest <- arrival{version, time.Now()}
		}
	}
	go func() {
		for ctx.Err() == nil {
			stream, err := p.request(ctx, "GET", "/api/games/"+id+"/watch?pulse", token, nil)
			if err != nil {
				sleep(ctx, retryPause)
				continue
			}
			readVersions(stream, arrived)
			stream.Close()
		}
	}()
	return newest
}

// readVersions parses no more than it must, since the players share the processor with the server.
func readVersions(stream io.Reader, arrived func(version int)) {
	for lines := bufio.NewScanner(stream); lines.Scan(); {
		_, rest, _ := bytes.Cut(lines.Bytes(), []byte(`"version":`))
		number, _, _ := bytes.Cut(rest, []byte(","))
		if version, err := strconv.Atoi(string(number)); err == nil {
			arrived(version)
		}
	}
}
