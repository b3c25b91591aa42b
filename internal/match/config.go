// Package match plays engines against each other, and records the games. It is
// the referee: the rules, the clocks and the result are its own, and no engine's
// claim is believed. Its folder also holds the clients that drive engines, the
// bridge to CheckerBoard libraries, the record's format, ratings and reports.
package match

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

// The limits of a [Config].
const (
	MaxGames       = 10_000_000
	MaxConcurrency = 1024
)

// Config describes a match or a tournament.
type Config struct {
	// Engines have distinct names and each its own limit: see [Engines].
	Engines []client.Program
	// Gauntlet pairs the first engine with each other, not everyone with everyone.
	Gauntlet bool
	// Openings are played in this order, and again if more are needed.
	Openings []ballots.Opening
	// Games is the number for each pairing; 0 plays on until the SPRT is decided.
	Games int
	// SPRT, if not nil, ends the match with its verdict. A shard sees too few of
	// the games to have one, and plays on.
	SPRT         *rating.SPRT
	Shard        shard.Shard
	Adjudication Adjudication
	// Tables says which endgame tables adjudicate. They only end a game sooner, so they may change on resuming.
	Tables      endgame.Config
	Concurrency int
	// Timeout is the longest wait for an engine that no clock limits.
	Timeout time.Duration
	// TimeMargin is how far an engine may overstep its clock.
	TimeMargin time.Duration
	// Out names the PDN file to record in and resume from, if any.
	Out string
	// Log, if not nil, receives every line to and from the engines.
	Log io.Writer
}

// Engines finds the files of each engine, gives limit to those without one of
// their own, and makes the names distinct.
func Engines(specs []client.Spec, limit client.Limit) ([]client.Program, error) {
	var programs []client.Program
	var names []string
	for _, spec := range specs {
		if spec.Name != "" && slices.Contains(names, spec.Name) {
			return nil, SetupError{fmt.Errorf("two engines are named %q", spec.Name)}
		}
		names = append(names, spec.Name)
	}
	for i, spec := range specs {
		if spec.Limit == (client.Limit{}) {
			spec.Limit = limit
		}
		if spec.Library != "" && (spec.Limit.Nodes > 0 || spec.Limit.Depth > 0) {
			return nil, SetupError{errors.New("a CheckerBoard library takes no limit but time: give it tc= or movetime=")}
		}
		program, err := client.Locate(spec)
		if err != nil {
			return nil, fmt.Errorf("engine %d: %w", i+1, err)
		}
		if base := program.Name; spec.Name == "" {
			for n := 2; slices.Contains(names, program.Name); n++ {
				program.Name = fmt.Sprintf("%s-%d", base, n)
			}
			names[i] = program.Name
		}
		programs = append(programs, program)
	}
	return programs, nil
}

// SetupError is a description of a match that contradicts itself.
type SetupError struct{ error }

// timed reports whether the games depend on the machine's speed. If not, an
// opening that comes round again may well repeat its games.
func (c *Config) timed() bool {
	return slices.ContainsFunc(c.Engines, func(e client.Program) bool { return e.Limit.Timed() })
}

// DefaultGames returns the number of games that plays each opening with both
// colours, or 0 when an SPRT can go on for as long as it needs.
func (c *Config) DefaultGames() int {
	if c.stopsEarly() && c.timed() {
		return 0
	}
	return 2 * len(c.Openings)
}

// Doubts lists what may make the results mean less than they seem to.
func (c *Config) Doubts() (doubts []string) {
	for _, e := range c.Engines {
		doubts = append(doubts, e.Doubts()...)
	}
	if !c.timed() && c.Games > 2*len(c.Openings) {
		doubts = append(doubts, fmt.Sprintf("the openings run out after %d games; without a time limit the rest may repeat them, and the margin would be too small", 2*len(c.Openings)))
	}
	if c.timed() && c.Concurrency > runtime.NumCPU() {
		doubts = append(doubts, fmt.Sprintf("%d games at once on %d processors will disturb the timing", c.Concurrency, runtime.NumCPU()))
	}
	if c.SPRT != nil && !c.stopsEarly() {
		doubts = append(doubts, `a shard does not stop for the SPRT; "kelso report --sprt" on all the files gives the verdict`)
	}
	return doubts
}

func (c *Config) stopsEarly() bool { return c.SPRT != nil && c.Shard.Count() == 1 }
