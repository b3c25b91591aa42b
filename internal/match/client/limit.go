package client

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// MaxTime keeps sums of times far from overflow.
const MaxTime = 1000 * time.Hour

// Limit is how much an engine may think. A zero field sets no limit.
type Limit struct {
	Clock    TimeControl
	MoveTime time.Duration
	Nodes    uint64
	Depth    int
}

// TimeControl gives Base for every Moves moves, or for the game if Moves is 0,
// and Increment after each move.
type TimeControl struct {
	Moves           int
	Base, Increment time.Duration
}

// FirstMove returns the time on the clock at the start. With no base it is the
// increment, or the first move would be late.
func (c TimeControl) FirstMove() time.Duration { return cmp.Or(c.Base, c.Increment) }

// HasClock reports whether the engine can lose on time.
func (l Limit) HasClock() bool { return l.Clock != TimeControl{} }

// Timed reports whether play under l depends on the speed of the machine.
func (l Limit) Timed() bool { return l.HasClock() || l.MoveTime > 0 }

// Set reads one of the limits "tc", "movetime", "nodes" and "depth".
func (l *Limit) Set(key, value string) (err error) {
	var want string
	switch key {
	case "tc":
		want = "[MOVES/][MINUTES:]SECONDS[+INCREMENT], such as 10+0.1 or 40/1:30"
		l.Clock, err = parseTimeControl(value)
	case "movetime":
		want = "a duration of 1ms or more, such as 100ms"
		if l.MoveTime, err = time.ParseDuration(value); l.MoveTime < time.Millisecond || l.MoveTime > MaxTime {
			err = strconv.ErrRange
		}
	case "nodes":
		want = "a whole number from 1"
		if l.Nodes, err = strconv.ParseUint(value, 10, 63); l.Nodes == 0 {
			err = strconv.ErrRange
		}
	case "depth":
		want = "a whole number from 1"
		if l.Depth, err = strconv.Atoi(value); l.Depth < 1 {
			err = strconv.ErrRange
		}
	default:
		return fmt.Errorf("unknown limit %q", key)
	}
	if err != nil {
		return fmt.Errorf("%s must be %s, not %q", key, want, excerpt.Of(value))
	}
	if l.HasClock() && l.MoveTime > 0 {
		return errors.New("tc and movetime exclude each other")
	}
	return nil
}

func parseTimeControl(text string) (control TimeControl, err error) {
	if moves, rest, found := strings.Cut(text, "/"); found {
		if control.Moves, err = strconv.Atoi(moves); err != nil || control.Moves < 1 {
			return control, strconv.ErrRange
		}
		text = rest
	}
	base, increment, found := strings.Cut(text, "+")
	if control.Base, err = parseSeconds(base); err == nil && found {
		control.Increment, err = parseSeconds(increment)
	}
	if err == nil && control.FirstMove() < time.Millisecond {
		err = strconv.ErrRange
	}
	return control, err
}

// clockFace is a time as a clock shows it: 1:30, or 1:30:00 with hours.
var clockFace = regexp.MustCompile(`^(?:(\d+):([0-5]\d)|(\d+)):([0-5]\d(?:\.\d+)?)$`)

// parseSeconds reads a duration whose unit, if it has none, is the second.
func parseSeconds(text string) (time.Duration, error) {
	if clockFace.MatchString(text) {
		text = clockFace.ReplaceAllString(text, "0${1}h${2}${3}m${4}s")
	} else if strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err == nil && (duration < 0 || duration > MaxTime) {
		err = strconv.ErrRange
	}
	return duration, err
}

// String returns the limit as it is written in an engine's description.
func (l Limit) String() string {
	var parts []string
	if l.HasClock() {
		period := ""
		if l.Clock.Moves > 0 {
			period = fmt.Sprintf("%d/", l.Clock.Moves)
		}
		parts = append(parts, "tc="+period+wire.Seconds(l.Clock.Base)+"+"+wire.Seconds(l.Clock.Increment))
	}
	if l.MoveTime > 0 {
		parts = append(parts, fmt.Sprint("movetime=", l.MoveTime))
	}
	if l.Nodes > 0 {
		parts = append(parts, fmt.Sprint("nodes=", l.Nodes))
	}
	if l.Depth > 0 {
		parts = append(parts, fmt.Sprint("depth=", l.Depth))
	}
	return strings.Join(parts, ",")
}
