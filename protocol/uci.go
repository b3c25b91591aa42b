package protocol

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/system/version"
)

// emptyText is how UCI writes an option's empty value.
const emptyText = "<empty>"

// uci is the native dialect: UCI with checkers notation, commands for people,
// and CheckerBoard's commands as text.
type uci struct {
	*session
	clockWords   [2]clockWords // by colour
	bareMoves    bool          // name no move to ponder on, unless the Ponder option asks
	checkerBoard *checkerBoard
}

func newUCI(s *session) *uci {
	return &uci{
		session:      s,
		clockWords:   [2]clockWords{{"btime", "binc"}, {"wtime", "winc"}},
		checkerBoard: newCheckerBoard(s.engine),
	}
}

func (u *uci) commands() map[string]command {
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

func (u *uci) unknown(name string) error {
	return fmt.Errorf("unknown command %q: \"help\" lists the commands", excerpt.Of(name))
}

func (u *uci) fail(err error) { u.say("info string error: " + err.Error()) }
func (u *uci) warn(err error) { u.say("info string warning: " + err.Error()) }

func (u *uci) greet() {
	u.speak(u)
	u.identify("uciok")
}

func (u *uci) identify(lastLine string) {
	lines := []string{"id name " + version.Name, "id author the Kelso project"}
	for _, option := range engine.Options() {
		lines = append(lines, "option name "+option.Name+" type "+uciType(option))
	}
	u.say(append(lines, lastLine)...)
}

func uciType(o engine.Option) string {
	switch {
	case o.Kind == engine.Number:
		return fmt.Sprintf("spin default %s min %d max %d", o.Default, o.Min, o.Max)
	case o.Kind == engine.Switch:
		return "check default " + o.Default
	case o.Kind == engine.Choice:
		return "combo default " + o.Default + " var " + strings.Join(o.Choices, " var ")
	case o.Kind == engine.Button:
		return "button"
	case o.Default == "":
		return "string default " + emptyText
	}
	return "string default " + o.Default
}

func (u *uci) setOption(arguments string) error {
	word, rest := cutWord(arguments)
	name, value, hasValue := cutKeyword(rest, "value")
	if word != "name" || name == "" {
		return errors.New("setoption is written: setoption name NAME value VALUE")
	}
	option, err := engine.FindOption(strings.Join(strings.Fields(name), " "))
	if err != nil {
		return err
	}
	if !hasValue && option.Kind != engine.Button {
		return fmt.Errorf("%s needs a value: setoption name %[1]s value VALUE", option.Name)
	}
	if value == emptyText {
		value = ""
	}
	return u.engine.SetOption(option.Name, value)
}

func (u *uci) position(arguments string) error {
	setup, moves, _ := cutKeyword(arguments, "moves")
	kind, fen := cutWord(setup)
	start := board.Start()
	switch {
	case kind == "fen":
		var err error
		if start, err = board.ParseFEN(fen); err != nil {
			return err
		}
	case kind != "startpos" || fen != "":
		return errors.New("position is written: position startpos|fen FEN [moves MOVE...]")
	}
	return u.setGame(start, moves, board.Position.ParseMove)
}

func (u *uci) think(arguments string) error {
	o, err := parseGo(arguments, u.game.Position(), u.clockWords)
	if err != nil {
		return err
	}
	o.request.Solve = u.checkerBoard.solve
	u.search(o, u)
	return nil
}

func (u *uci) progress(result engine.Result) {
	if len(result.Lines) == 0 {
		u.say(fmt.Sprintf("info depth 0 score %v", result.Score()))
		return
	}
	lines := make([]string, len(result.Lines))
	for i, l := range result.Lines {
		lines[i] = fmt.Sprintf("info depth %d seldepth %d multipv %d score %v nodes %d nps %.0f hashfull %d tbhits %d time %d pv %s",
			l.Depth, result.SelDepth, i+1, l.Score, result.Nodes, nodesPerSecond(result), result.HashFull,
			result.TableHits, result.Elapsed.Milliseconds(), formatMoves(l.Moves, board.Move.String))
	}
	u.say(lines...)
}

func (u *uci) answer(result engine.Result) {
	text := "bestmove " + result.Best().String()
	if ponder, _ := u.engine.Option("Ponder"); !result.Ponder().IsZero() && (!u.bareMoves || ponder == "true") {
		text += " ponder " + result.Ponder().String()
	}
	u.say(text)
}

func formatMoves(moves []board.Move, format func(board.Move) string) string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = format(m)
	}
	return strings.Join(texts, " ")
}
