package match

import (
	"fmt"
	"io"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

// lineInterval is the time between lines of progress where there is no bar.
const lineInterval = 10 * time.Second

// Monitor shows a match's progress and its forfeits: with a bar on a terminal,
// and with an occasional line in a log.
type Monitor struct {
	w               io.Writer
	match           *Match
	bar             *progress.Bar
	played, planned int
	start, lastLine time.Time
}

// NewMonitor begins to show a match that is about to be played.
func NewMonitor(w io.Writer, match *Match) *Monitor {
	m := &Monitor{w: w, match: match, planned: match.Remaining(), start: time.Now(), lastLine: time.Now()}
	if done := match.tally.Games(); done > 0 {
		fmt.Fprintf(w, "Resuming %s, which holds %s.\n", match.config.Out, english.Plural(done, "game", ""))
	}
	if match.upgraded && m.planned != 0 {
		fmt.Fprintln(w, "warning: those games were played by an earlier build of Kelso, and the rest will be played by this one")
	}
	total := int64(m.planned)
	if match.config.stopsEarly() {
		total = -1 // the verdict ends the match, and needs the bar's room
	}
	m.bar = progress.New(w, m.state(), total)
	return m
}

// Show takes note of a finished game.
func (m *Monitor) Show(result record.Result) {
	m.played++
	if result.Ending.IsForfeit() {
		m.bar.Clear()
		fmt.Fprintf(m.w, "Game %d: %s forfeits by %s: %s\n", result.Number, result.Loser(), result.Ending, result.Detail)
	}
	if progress.IsTerminal(m.w) {
		m.bar.Label(m.state())
		m.bar.Add(1)
	} else if time.Since(m.lastLine) >= lineInterval {
		m.lastLine = time.Now()
		fmt.Fprintln(m.w, m.state()+m.timeLeft())
	}
}

// Clear wipes the bar until the next game, so that a line can be printed.
func (m *Monitor) Clear() { m.bar.Clear() }

// Close removes the bar.
func (m *Monitor) Close() { m.bar.Close() }

func (m *Monitor) state() string {
	tally := m.match.tally
	text := fmt.Sprint(tally.Games())
	if m.planned >= 0 {
		text += fmt.Sprint("/", tally.Games()-m.played+m.planned)
	}
	return text + tally.Progress(m.match.config.SPRT, progress.IsTerminal(m.w))
}

func (m *Monitor) timeLeft() string {
	if m.planned < 0 || m.match.config.stopsEarly() {
		return ""
	}
	left := time.Since(m.start).Seconds() / float64(m.played) * float64(m.planned-m.played)
	return fmt.Sprintf("; %v left", time.Duration(left)*time.Second)
}
