package load

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Report is what a run found.
type Report struct {
	Plan
	StartUp            time.Duration
	Acknowledged, Lost int // moves, over the whole run

	// The rest is from the measurement.
	Delays      []time.Duration // from sending a move to its arrival on the opponent's stream
	BotMoves    int
	Failures    int // of requests
	LastFailure error
	Memory      int // the server's peak, in MiB
	// With a greedy client: what it did, and what a modest one asked for beside it.
	Taken, Modest, Hints Tally
}

// Tally counts requests of one kind.
type Tally struct {
	Count, Refused int
	Longest        time.Duration
	LastRefusal    error
}

func (t *Tally) add(took time.Duration, err error) {
	if t.Count, t.Longest = t.Count+1, max(t.Longest, took); err != nil {
		t.Refused, t.LastRefusal = t.Refused+1, err
	}
}

func (t Tally) String() string {
	text := fmt.Sprintf("%d, of which %d refused", t.Count, t.Refused)
	if t.Longest > 0 {
		text += fmt.Sprintf("; the longest took %v", t.Longest.Round(time.Millisecond))
	}
	if t.LastRefusal != nil {
		text += fmt.Sprintf("; the last refusal was %v", t.LastRefusal)
	}
	return text
}

func (r *Report) String() string {
	var text strings.Builder
	line := func(name, format string, args ...any) {
		fmt.Fprintf(&text, "%-10s"+format+"\n", append([]any{name}, args...)...)
	}
	delays := slices.Sorted(slices.Values(r.Delays))
	percentile := func(p int) time.Duration { return delays[(len(delays)-1)*p/100].Round(100 * time.Microsecond) }

	line("games", "%d between people and %d against a bot, beside %d stored", r.Games, r.BotGames, r.Stored)
	line("start-up", "%v", r.StartUp.Round(time.Millisecond))
	line("moves", "%d in %v (%.0f a second), and %d by bots", len(delays), r.Time, float64(len(delays))/r.Time.Seconds(), r.BotMoves)
	if len(delays) > 0 {
		line("delay", "median %v, 99th percentile %v, longest %v", percentile(50), percentile(99), percentile(100))
	}
	line("memory", "%d MiB at the peak", r.Memory)
	if r.Greedy {
		line("greedy", "requests: %v", r.Taken)
		line("modest", "new games, studies and uploads: %v", r.Modest)
		line("", "hints: %v", r.Hints)
	}
	if r.Failures > 0 {
		line("failures", "%d requests, the last with %v", r.Failures, r.LastFailure)
	}
	line("lost", "%d of %d acknowledged moves, through %d kills", r.Lost, r.Acknowledged, r.Kills)
	return text.String()
}
