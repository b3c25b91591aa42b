package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/kelso-checkers/kelso/engine"
)

// defaultThinkingTime is for a client that sends no level.
const defaultThinkingTime = time.Second

// hubLevel gathers the level commands before a go. They hold for later searches
// too, until another level begins afresh.
type hubLevel struct {
	limits   engine.Limits // without the clock
	clock    engine.Clock
	timed    bool
	infinite bool

	used    bool
	refused bool
}

func (l *hubLevel) set(text string) error {
	if l.used || l.refused {
		*l = hubLevel{}
	}
	arguments, err := hubArguments(text)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if err := l.setArgument(name, arguments[name]); err != nil {
			return fmt.Errorf("level: %w", err)
		}
	}
	if !l.timed && !l.infinite && l.limits == (engine.Limits{}) {
		return errors.New("level needs time, move-time, depth, nodes or infinite")
	}
	return nil
}

// setArgument passes over names that it does not know, as Hub asks.
func (l *hubLevel) setArgument(name, value string) (err error) {
	switch name {
	case "infinite":
		l.infinite = true
	case "depth":
		l.limits.Depth, err = parseCount(name, value, 1)
	case "nodes":
		l.limits.Nodes, err = parseNodes(value)
	case "move-time":
		l.limits.MoveTime, err = parseTime(name, value, time.Second)
		l.limits.MoveTime = max(l.limits.MoveTime, shortestTime)
	case "time":
		l.timed = true
		l.clock.Remaining, err = parseTime(name, value, time.Second)
	case "inc":
		l.clock.Increment, err = parseTime(name, value, time.Second)
	case "moves":
		l.clock.MovesToGo, err = parseCount(name, value, 0)
	}
	return err
}

func (l *hubLevel) refuse(error) { l.refused = true }

func (l *hubLevel) order(analysis bool) (order, error) {
	l.used = true
	if l.refused {
		return order{}, errors.New("there is no level, because the last one was refused")
	}
	limits := l.limits
	if l.timed {
		// Hub adds the increment before the move, where the engine expects it after.
		limits.Clock = &engine.Clock{
			Remaining: l.clock.Remaining + l.clock.Increment,
			Increment: max(l.clock.Increment, 0),
			MovesToGo: l.clock.MovesToGo,
		}
	}
	if l.infinite || analysis && limits == (engine.Limits{}) {
		return order{request: engine.Request{Analysis: true}, infinite: true}, nil
	}
	limits = cmp.Or(limits, engine.Limits{MoveTime: defaultThinkingTime})
	return order{request: engine.Request{Limits: limits, Analysis: analysis}}, nil
}
