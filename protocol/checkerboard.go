package protocol

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/system/version"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/checkerboard"
)

// checkerBoard translates the settings of CheckerBoard's get and set to the engine's options.
type checkerBoard struct {
	engine Engine
	solve  bool
	// pieceLimit keeps max_dbpieces while enable_wld is 0, and is otherwise empty.
	pieceLimit string
}

func newCheckerBoard(e Engine) *checkerBoard { return &checkerBoard{engine: e} }

// property is something that get reads and, unless set is nil, set changes.
type property struct {
	get func() (string, error)
	set func(value string) error
}

func (c *checkerBoard) property(name string) (property, error) {
	switch name {
	case "":
		return property{}, errors.New("get and set need the name of a setting, such as hashsize")
	case "gametype":
		return constant("21"), nil
	case "protocolversion":
		return constant("2"), nil
	case "cpus":
		return constant(strconv.Itoa(runtime.NumCPU())), nil
	case "solve":
		return flag(name, func() bool { return c.solve }, func(on bool) error { c.solve = on; return nil }), nil
	case "allscores":
		return flag(name, c.showsAllScores, c.showAllScores), nil
	case "enable_wld":
		return flag(name, c.usesTables, c.useTables), nil
	case "max_dbpieces":
		return property{c.maxPieces, c.setMaxPieces}, nil
	case "book":
		return property{c.bookLevel, c.setBookLevel}, nil
	case "hashsize":
		return c.option("Hash")
	case "searchthreads":
		return c.option("Threads")
	case "dbpath":
		return c.option(tablesOption)
	case "dbmbytes":
		return c.cacheSize()
	}
	return c.option(name)
}

// option makes any of the engine's options a property, under its own name.
func (c *checkerBoard) option(name string) (property, error) {
	option, err := engine.FindOption(name)
	if err != nil || option.Kind == engine.Button {
		return property{}, fmt.Errorf("unknown setting %q", excerpt.Of(name))
	}
	return property{
		get: func() (string, error) { return c.engine.Option(option.Name) },
		set: func(value string) error { return c.engine.SetOption(option.Name, value) },
	}, nil
}

// cacheSize takes 0, which CheckerBoard's dialog offers, as the least there can be.
func (c *checkerBoard) cacheSize() (property, error) {
	p, err := c.option("EndgameCache")
	return property{p.get, func(value string) error {
		if value == "0" {
			value = "1"
		}
		return p.set(value)
	}}, err
}

// settingName spells an option's name as one word, which is how get and set take it.
func settingName(option engine.Option) string {
	return strings.ReplaceAll(strings.ToLower(option.Name), " ", "-")
}

func constant(value string) property {
	return property{get: func() (string, error) { return value, nil }}
}

func flag(name string, isOn func() bool, turn func(on bool) error) property {
	get := func() (string, error) {
		if isOn() {
			return "1", nil
		}
		return "0", nil
	}
	return property{get, func(value string) error {
		if value != "0" && value != "1" {
			return fmt.Errorf("%s must be 0 or 1, not %q", name, excerpt.Of(value))
		}
		return turn(value == "1")
	}}
}

func (c *checkerBoard) get(arguments string) (string, error) {
	name, _ := wire.CutWord(arguments)
	p, err := c.property(name)
	if err != nil {
		return "", err
	}
	return p.get()
}

func (c *checkerBoard) set(arguments string) (string, error) {
	name, value := wire.CutWord(arguments)
	p, err := c.property(name)
	if err != nil {
		return "", err
	}
	if p.set != nil {
		err = p.set(value)
	} else if fixed, _ := p.get(); value != fixed {
		err = fmt.Errorf("%s is always %s", name, fixed)
	}
	if err != nil {
		return "", err
	}
	value, err = p.get()
	return name + " set to " + value, err
}

func (c *checkerBoard) showsAllScores() bool {
	lines, _ := c.engine.Option("MultiPV")
	return lines != "1"
}

func (c *checkerBoard) showAllScores(on bool) error {
	if on {
		return c.engine.SetOption("MultiPV", "64")
	}
	return c.engine.SetOption("MultiPV", "1")
}

func (c *checkerBoard) usesTables() bool {
	pieces, _ := c.engine.Option("EndgamePieces")
	return pieces != "0"
}

func (c *checkerBoard) useTables(on bool) error {
	limit, err := c.maxPieces()
	if err != nil {
		return err
	}
	if !on {
		c.pieceLimit = limit
		return c.engine.SetOption("EndgamePieces", "0")
	}
	if limit == "0" {
		limit = "24"
	}
	c.pieceLimit = ""
	return c.engine.SetOption("EndgamePieces", limit)
}

// suspendedLimit returns the max_dbpieces that waits for enable_wld to be turned on again.
func (c *checkerBoard) suspendedLimit() (limit string, ok bool) {
	return c.pieceLimit, c.pieceLimit != "" && !c.usesTables()
}

func (c *checkerBoard) maxPieces() (string, error) {
	if limit, ok := c.suspendedLimit(); ok {
		return limit, nil
	}
	return c.engine.Option("EndgamePieces")
}

func (c *checkerBoard) setMaxPieces(value string) error {
	_, disabled := c.suspendedLimit()
	if err := c.engine.SetOption("EndgamePieces", value); err != nil {
		return err
	}
	c.pieceLimit = ""
	if disabled {
		return c.useTables(false)
	}
	return nil
}

// bookLevels lists the values of the Book option by CheckerBoard's numbers.
func bookLevels() []string { return []string{"off", "all", "good", "best"} }

func (c *checkerBoard) bookLevel() (string, error) {
	level, err := c.engine.Option("Book")
	return strconv.Itoa(slices.Index(bookLevels(), level)), err
}

func (c *checkerBoard) setBookLevel(value string) error {
	if number, err := strconv.Atoi(value); err == nil {
		if number < 0 || number >= len(bookLevels()) {
			return fmt.Errorf("book must be from 0 to 3, not %d", number)
		}
		value = bookLevels()[number]
	}
	return c.engine.SetOption("Book", value)
}

func staticEvaluation(fen string) (string, error) {
	position, err := board.ParseFEN(fen)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%v for %v", engine.Evaluate(position), position.Turn()), nil
}

func (s *session) setGameHistory(arguments string) (string, error) {
	game, err := checkerboard.ParseHistory(arguments)
	if err != nil {
		return "", err
	}
	s.game = game
	return "position set to " + game.Position().String(), nil
}

// question is one of CheckerBoard's commands, each of which has a one-line reply.
type question func(arguments string) (string, error)

func always(reply string) question {
	return func(string) (string, error) { return reply, nil }
}

// questions returns the commands that change nothing.
func (c *checkerBoard) questions() map[string]question {
	return map[string]question{"name": always(version.Name), "about": c.about, "get": c.get, "staticevaluation": staticEvaluation}
}

// checkerBoardCommands offers CheckerBoard's commands as text.
func (u *uciDialect) checkerBoardCommands() map[string]command {
	replying := func(ask question) func(string) error {
		return func(arguments string) error {
			reply, err := ask(arguments)
			if err == nil {
				u.say(reply)
			}
			return err
		}
	}
	commands := map[string]command{
		"set":               {run: replying(u.checkerBoard.set)},
		"set check_wld_dir": {run: func(folder string) error { u.say(u.checkerBoard.describeTables(folder)); return nil }},
		"set gamehist":      {run: replying(u.setGameHistory), refused: u.dropGame},
	}
	for name, ask := range u.checkerBoard.questions() {
		commands[name] = command{run: replying(ask), duringSearch: true}
	}
	return commands
}
