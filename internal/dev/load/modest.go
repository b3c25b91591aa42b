package load

import (
	"context"
	"net/http"
	"strings"
	"time"
)

// midgame is out of the book, so that an engine thinks about it for all its time.
const midgame = "B:W21,22,23,24,25,28,30,32:B1,3,5,6,8,9,11,12"

// beModest asks for what a greedy client competes for, at a person's pace, until ctx ends.
func (c *crowd) beModest(ctx context.Context) {
	p := newPlayer(c.url, modestNumber)
	defer p.close()
	timed := func(into *Tally, path string, body any) game {
		began := time.Now()
		answer, err := p.send(ctx, http.MethodPost, path, body)
		if ctx.Err() == nil {
			c.measure(func(*Report) { into.add(time.Since(began), err) })
		}
		return answer
	}
	file := []byte(strings.Repeat(randomGame()+" *\n", 1000))
	for ; ctx.Err() == nil; sleep(ctx, c.plan.Pace) {
		g := timed(&c.report.Modest, "/api/games", map[string]string{"opponent": "human", "fen": midgame})
		timed(&c.report.Modest, "/api/studies", map[string]string{"game": g.ID})
		timed(&c.report.Modest, "/api/collections", file)
		timed(&c.report.Hints, "/api/games/"+g.ID+"/hint", map[string]int{"version": g.Version})
	}
}
