package protocol

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/system/version"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/uci"
)

// uciDialect is the native dialect: UCI with checkers notation, commands for people,
// and CheckerBoard's commands as text.
type uciDialect struct {
	*session
	sides        uci.Sides
	bareMoves    bool // name no move to ponder on, unless the Ponder option asks
	checkerBoard *checkerBoard
	proven       string // what the running search last said that it had proven
}

func newUCI(s *session) *uciDialect {
	return &uciDialect{session: s, sides: uci.Colours(), checkerBoard: newCheckerBoard(s.engine)}
}

func (u *uciDialect) commands() map[string]command {
	commands := map[string]command{
		"isready":    {run: plain(func() { u.prepare(); u.say("readyok") }), duringSearch: true},
		"ponderhit":  {run: plain(func() { u.task.ponderHit() }), duringSearch: true},
		"debug":      {run: plain(func() {}), duringSearch: true},
		"setoption":  {run: u.setOption},
		"ucinewgame": {run: plain(u.engine.NewGame)},
		"position":   {run: u.position, refused: u.dropGame},
		"go":         {run: u.onGame(u.think), refused: func(error) { u.answer(engine.Result{}) }},
	}
	maps.Copy(commands, u.commonCommands())
	maps.Copy(commands, u.commandsForPeople())
	maps.Copy(commands, u.checkerBoardCommands())
	return commands
}

func (u *uciDialect) unknown(text string) (string, error) {
	if rest := uci.SkipToCommand(text, u.warn); rest != "" {
		return rest, nil
	}
	name, _ := wire.CutWord(text)
	return "", fmt.Errorf("unknown command %q: \"help\" lists the commands", excerpt.Of(name))
}

func (u *uciDialect) fail(err error) { u.say(uci.FormatError(err)) }
func (u *uciDialect) warn(err error) { u.say(uci.FormatWarning(err)) }

func (u *uciDialect) greet() {
	u.speak(u)
	u.identify("uciok")
}

func (u *uciDialect) identify(lastLine string) {
	lines := []string{"id name " + version.Name, "id author the Kelso project"}
	for _, option := range engine.Options() {
		lines = append(lines, uci.FormatOption(option.Name, uciType(option)))
	}
	u.say(append(lines, uci.FormatTables(tablesInUse(u.engine)), lastLine)...)
}

func uciType(o engine.Option) string {
	switch o.Kind {
	case engine.Number:
		return fmt.Sprintf("spin default %s min %d max %d", o.Default, o.Min, o.Max)
	case engine.Switch:
		return "check default " + o.Default
	case engine.Choice:
		return "combo default " + o.Default + " var " + strings.Join(o.Choices, " var ")
	case engine.Button:
		return "button"
	}
	return "string default " + cmp.Or(o.Default, uci.EmptyText)
}

func (u *uciDialect) setOption(arguments string) error {
	name, value, hasValue, err := uci.ParseSetOption(arguments, u.warn)
	if err != nil {
		return err
	}
	option, err := engine.FindOption(name)
	if err != nil {
		return err
	}
	if !hasValue && option.Kind != engine.Button {
		return fmt.Errorf("%s needs a value: setoption name %[1]s value VALUE", option.Name)
	}
	return u.engine.SetOption(option.Name, value)
}

func (u *uciDialect) position(arguments string) (err error) {
	u.game, err = uci.ParsePosition(arguments, u.warn)
	return err
}

func (u *uciDialect) think(arguments string) error {
	search, err := uci.ParseGo(arguments, u.game.Position(), u.sides, u.warn)
	if err == nil {
		u.proven = ""
		u.search(search, engine.Request{Solve: u.checkerBoard.solve}, u)
	}
	return err
}

func (u *uciDialect) progress(lines []wire.Info) {
	var texts []string
	if proven := lines[0].Proven; proven != u.proven && proven != "" {
		u.proven, texts = proven, append(texts, uci.FormatProven(proven))
	}
	for _, l := range lines {
		texts = append(texts, uci.FormatInfo(l))
	}
	u.say(texts...)
}

func (u *uciDialect) answer(result engine.Result) {
	reply := result.Ponder()
	if ponder, _ := u.engine.Option("Ponder"); u.bareMoves && ponder != "true" {
		reply = board.Move{}
	}
	u.say(uci.FormatBestMove(result.Best(), reply))
}
