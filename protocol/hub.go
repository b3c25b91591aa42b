package protocol

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/system/version"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/hub"
)

// defaultThinkingTime is for a client that sends no level.
const defaultThinkingTime = time.Second

// hubDialect is the protocol of the draughts engine Scan, as pydraughts speaks it.
type hubDialect struct {
	*session
	// plainFrame is false for pydraughts, which sends positions turned round.
	plainFrame bool
	// level holds for later searches too, until another begins afresh.
	level                   hub.Level
	levelUsed, levelRefused bool
}

func newHub(s *session) *hubDialect { return &hubDialect{session: s} }

func (h *hubDialect) commands() map[string]command {
	commands := map[string]command{
		"init":       {run: plain(func() { h.prepare(); h.say("ready") })},
		"ping":       {run: plain(func() { h.say("pong") }), duringSearch: true},
		"ponder-hit": {run: plain(func() { h.task.ponderHit() }), duringSearch: true},
		"new-game":   {run: plain(h.engine.NewGame)},
		"set-param":  {run: h.setParam},
		"pos":        {run: h.position, refused: h.dropGame},
		"level":      {run: h.setLevel, refused: func(error) { h.levelRefused = true }},
		"go":         {run: h.onGame(h.think), refused: func(error) { h.answer(engine.Result{}) }},
	}
	maps.Copy(commands, h.commonCommands())
	return commands
}

func (h *hubDialect) unknown(text string) (string, error) {
	name, _ := wire.CutWord(text)
	return "", fmt.Errorf("unknown command %q", excerpt.Of(name))
}

func (h *hubDialect) fail(err error) { h.say(hub.FormatError(err)) }
func (h *hubDialect) warn(err error) { h.fail(err) }

func (h *hubDialect) greet() {
	h.speak(h)
	lines := []string{
		hub.FormatID("Kelso", version.Number, tablesInUse(h.engine)),
		hub.FormatParam("variant", "english", `enum values="english"`),
		hub.FormatParam("frame", "turned", `enum values="turned plain"`),
	}
	for _, option := range engine.Options() {
		if value, err := h.engine.Option(option.Name); err == nil && option.Kind != engine.Button {
			lines = append(lines, hub.FormatParam(settingName(option), value, hubType(option)))
		}
	}
	h.say(append(lines, "wait")...)
}

func hubType(o engine.Option) string {
	switch o.Kind {
	case engine.Number:
		return fmt.Sprintf("int min=%d max=%d", o.Min, o.Max)
	case engine.Switch:
		return "bool"
	case engine.Choice:
		return `enum values="` + strings.Join(o.Choices, " ") + `"`
	}
	return "string"
}

func (h *hubDialect) setParam(arguments string) error {
	name, value, err := hub.ParseSetParam(arguments, func(name string) bool {
		option, err := engine.FindOption(name)
		return err == nil && option.Kind == engine.Text
	})
	if err != nil {
		return err
	}
	switch strings.ToLower(name) {
	case "variant":
		if !strings.EqualFold(value, "english") {
			return fmt.Errorf("variant must be english, not %q", excerpt.Of(value))
		}
	case "frame":
		if value != "turned" && value != "plain" {
			return fmt.Errorf("frame must be turned or plain, not %q", excerpt.Of(value))
		}
		h.plainFrame = value == "plain"
	default:
		return h.engine.SetOption(name, value)
	}
	return nil
}

func (h *hubDialect) position(arguments string) (err error) {
	// As in Scan, an analysis does not make the next position's search endless.
	if h.levelUsed && h.level.Search().Infinite {
		h.level = hub.Level{}
	}
	h.game, err = hub.ParsePosition(arguments, h.plainFrame)
	return err
}

func (h *hubDialect) setLevel(arguments string) error {
	if h.levelUsed || h.levelRefused {
		h.level, h.levelUsed, h.levelRefused = hub.Level{}, false, false
	}
	return h.level.Parse(arguments)
}

func (h *hubDialect) think(arguments string) error {
	mode, err := hub.ParseGo(arguments)
	if err != nil {
		return err
	}
	if h.levelRefused {
		return errors.New("there is no level, because the last one was refused")
	}
	h.levelUsed = true
	search := h.level.Search()
	if !search.HasLimit() {
		search.Infinite, search.MoveTime = search.Infinite || mode == "analyze", defaultThinkingTime
	}
	search.Ponder = mode == "ponder"
	h.search(search, engine.Request{Analysis: mode == "analyze"}, h)
	return nil
}

// progress gives the best line last, because clients keep the last that they read.
func (h *hubDialect) progress(lines []wire.Info) {
	var texts []string
	for _, l := range slices.Backward(lines) {
		texts = append(texts, hub.FormatInfo(l, len(lines) > 1))
	}
	h.say(texts...)
}

func (h *hubDialect) answer(result engine.Result) {
	h.say(hub.FormatDone(result.Best(), result.Ponder()))
}
