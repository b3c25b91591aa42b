package protocol

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/system/version"
)

// hub is the dialect of the draughts engine Scan, as pydraughts speaks it.
type hub struct {
	*session
	// plainFrame is false for pydraughts, which sends positions turned round.
	plainFrame bool
	level      hubLevel
}

func newHub(s *session) *hub { return &hub{session: s} }

func (h *hub) commands() map[string]command {
	commands := map[string]command{
		"init":       {run: plain(func() { h.prepare(); h.say("ready") })},
		"ping":       {run: plain(func() { h.say("pong") }), duringSearch: true},
		"ponder-hit": {run: plain(func() { h.task.ponderHit() }), duringSearch: true},
		"new-game":   {run: plain(h.engine.NewGame)},
		"set-param":  {run: h.setParam},
		"pos":        {run: h.position, refused: h.dropGame},
		"level":      {run: h.level.set, refused: h.level.refuse},
		"go":         {run: h.onGame(h.think), refused: func(error) { h.answer(engine.Result{}) }},
	}
	maps.Copy(commands, h.commonCommands())
	return commands
}

func (h *hub) unknown(name string) error { return fmt.Errorf("unknown command %q", excerpt.Of(name)) }

func (h *hub) fail(err error) { h.say("error message=" + hubValue(err.Error())) }
func (h *hub) warn(err error) { h.fail(err) }

func (h *hub) greet() {
	h.speak(h)
	lines := []string{
		"id name=Kelso version=" + version.Number,
		`param name=variant value=english type=enum values="english"`,
		`param name=frame value=turned type=enum values="turned plain"`,
	}
	for _, option := range engine.Options() {
		if value, err := h.engine.Option(option.Name); err == nil && option.Kind != engine.Button {
			lines = append(lines, fmt.Sprintf("param name=%s value=%s type=%s", settingName(option), hubValue(value), hubType(option)))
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

// setParam does not use hubArguments, because pydraughts leaves spaces unquoted.
func (h *hub) setParam(arguments string) error {
	name, value, hasValue := strings.Cut(arguments, " value=")
	name, hasName := strings.CutPrefix(name, "name=")
	if !hasName || !hasValue {
		return errors.New("set-param is written: set-param name=NAME value=VALUE")
	}
	name, value = unquote(name), unquote(value)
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

func (h *hub) position(text string) error {
	arguments, err := hubArguments(text)
	if err != nil {
		return err
	}
	start, err := parseHubPosition(arguments["pos"], h.plainFrame)
	if err != nil {
		return err
	}
	return h.setGame(start, arguments["moves"], parseHubMove)
}

func (h *hub) think(arguments string) error {
	mode, _ := cutWord(arguments)
	if !slices.Contains([]string{"think", "ponder", "analyze"}, mode) {
		return fmt.Errorf("go needs think, ponder or analyze, not %q", excerpt.Of(mode))
	}
	o, err := h.level.order(mode == "analyze")
	if err != nil {
		return err
	}
	o.ponder = mode == "ponder"
	h.search(o, h)
	return nil
}

// progress gives the best line last, because clients keep the last that they read.
func (h *hub) progress(result engine.Result) {
	if len(result.Lines) == 0 {
		h.say("info depth=0 score=" + hubScore(result.Score()))
		return
	}
	var lines []string
	for i, l := range slices.Backward(result.Lines) {
		text := fmt.Sprintf(`info depth=%d score=%s nodes=%d time=%.3f nps=%.1f pv="%s"`, l.Depth, hubScore(l.Score),
			result.Nodes, result.Elapsed.Seconds(), nodesPerSecond(result)/1e6, formatMoves(l.Moves, hubMove))
		if len(result.Lines) > 1 {
			text += fmt.Sprintf(" multipv=%d", i+1)
		}
		lines = append(lines, text)
	}
	h.say(lines...)
}

func (h *hub) answer(result engine.Result) {
	text := "done"
	if !result.Best().IsZero() {
		text += " move=" + hubMove(result.Best())
	}
	if !result.Ponder().IsZero() {
		text += " ponder=" + hubMove(result.Ponder())
	}
	h.say(text)
}
