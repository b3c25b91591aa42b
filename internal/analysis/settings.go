package analysis

import (
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/endgame/advice"
	"github.com/kelso-checkers/kelso/internal/system/memory"
)

const mebibyte = 1 << 20

// Settings describes the engines of a batch, and what each search may spend.
type Settings struct {
	Limits engine.Limits
	// Solve says that the searches will be for proofs, which need more memory.
	Solve bool
	// Options are given to [engine.Engine.SetOption] in order. Without Hash, the
	// table is sized from the limits.
	Options []Option
	// Jobs is the number of engines. Zero means as many as fill the cores.
	Jobs int
}

// Option is an engine option with its value.
type Option struct{ Name, Value string }

// Engines are identical engines, one for each worker.
type Engines []*engine.Engine

// Close closes them all.
func (engines Engines) Close() {
	for _, e := range engines {
		e.Close()
	}
}

// Threads returns how many they search with, all together.
func (engines Engines) Threads() int { return len(engines) * numberOption(engines[0], "Threads") }

// Advise says which tables, beyond those that the engines use, would prove some estimates. It may return "".
func (engines Engines) Advise(estimates *advice.Estimates) string {
	dir, _ := engines[0].Option("EndgamePath")
	return estimates.Advise(dir, numberOption(engines[0], "EndgamePieces"))
}

// NewEngines returns the engines, which take no memory until they search.
func (s Settings) NewEngines(warnings io.Writer) (Engines, error) {
	warn := warnOnce(warnings)
	first, err := s.newEngine(warn)
	if err != nil {
		return nil, err
	}
	engines, jobs := Engines{first}, s.Jobs
	threads, hash := numberOption(first, "Threads"), uint64(numberOption(first, "Hash"))
	available := memory.Total() / mebibyte
	if jobs == 0 {
		jobs = runtime.GOMAXPROCS(0) / max(threads, 1)
		for jobs > 1 && available > 0 && uint64(jobs)*hash > available/2 {
			jobs--
		}
	}
	if err := memory.Check(uint64(jobs) * hash * mebibyte); err != nil {
		return nil, fmt.Errorf("%d jobs with %d MiB of hash each is %w", jobs, hash, err)
	}
	for len(engines) < jobs {
		another, err := s.newEngine(warn)
		if err != nil {
			return nil, err
		}
		engines = append(engines, another)
	}
	return engines, nil
}

// warnOnce drops repeats, as every engine finds the same damaged file.
func warnOnce(w io.Writer) func(error) {
	var seen sync.Map
	return func(err error) {
		if _, repeat := seen.LoadOrStore(err.Error(), true); !repeat {
			fmt.Fprintln(w, "warning:", err)
		}
	}
}

func (s Settings) newEngine(warn func(error)) (*engine.Engine, error) {
	e := engine.New()
	e.OnWarning(warn)
	if err := e.SetHashBytes(finding.HashBytes(s.Limits, s.Solve)); err != nil {
		return nil, err
	}
	for _, option := range append([]Option{{"Seed", "1"}}, s.Options...) {
		if err := e.SetOption(option.Name, option.Value); err != nil {
			return nil, err
		}
	}
	return e, nil
}

func numberOption(e *engine.Engine, name string) int {
	text, _ := e.Option(name)
	number, _ := strconv.Atoi(text)
	return number
}

// DescribeLimits returns the limits in words, such as "10000 nodes".
func DescribeLimits(limits engine.Limits) string {
	var parts []string
	if limits.MoveTime > 0 {
		parts = append(parts, limits.MoveTime.String())
	}
	if limits.Depth > 0 {
		parts = append(parts, fmt.Sprint("depth ", limits.Depth))
	}
	if limits.Nodes > 0 {
		parts = append(parts, fmt.Sprint(limits.Nodes, " nodes"))
	}
	return strings.Join(parts, " or ")
}
