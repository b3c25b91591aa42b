package bridge

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const (
	maxLine = 4 << 20
	// commandSize is the documented size of a command. Cake copies the history
	// into a buffer of just that size.
	commandSize = 256
)

// engine is what the bridge needs of a [Library].
type engine interface {
	ask(command string) (reply string, ok bool)
	search(call) (after grid, status string)
	setPlayNow(bool)
}

type session struct {
	engine engine
	out    io.Writer
	writes sync.Mutex

	game        *board.Game // nil after a refused position
	blackScores bool
	fullHistory bool
	warm        bool

	searching sync.WaitGroup
	infinite  bool
	// answered is the game after the engine's latest move. The search sets it.
	answered *board.Game
}

// Serve answers UCI commands until "quit" or the end of the input.
func Serve(library *Library, in io.Reader, out io.Writer) error { return serve(library, in, out) }

func serve(engine engine, in io.Reader, out io.Writer) error {
	s := &session{engine: engine, out: out, game: board.NewGame(board.Start())}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		switch command, rest, _ := strings.Cut(strings.TrimSpace(lines.Text()), " "); command {
		case "":
		case "quit":
			return nil
		case "stop":
			engine.setPlayNow(true)
		case "isready":
			s.say("readyok")
		default:
			s.finishSearch()
			if err := s.handle(command, rest); err != nil {
				s.sayError(err)
			}
		}
	}
	s.finishSearch()
	return lines.Err()
}

func (s *session) say(lines ...string) {
	s.writes.Lock()
	defer s.writes.Unlock()
	fmt.Fprintln(s.out, strings.Join(lines, "\n"))
}

func (s *session) sayError(err error) { s.say("info string error: " + err.Error()) }

func (s *session) finishSearch() {
	if s.infinite {
		s.engine.setPlayNow(true)
	}
	s.searching.Wait()
}

func (s *session) handle(command, rest string) (err error) {
	switch command {
	case "uci":
		name, _ := s.engine.ask("name")
		s.say("id name "+cmp.Or(name, "CheckerBoard engine"),
			"option name BlackScores type check default false",
			"option name FullHistory type check default false", "uciok")
	case "setoption":
		name, value, _ := strings.Cut(strings.TrimPrefix(rest, "name "), " value ")
		return s.setOption(name, strings.TrimSuffix(value, "<empty>"))
	case "ucinewgame":
		s.newGame()
	case "position":
		s.game, err = parsePosition(rest)
	case "go":
		if err := s.startSearch(strings.Fields(rest)); err != nil {
			s.sayError(err)
			s.say("bestmove (none)")
		}
	default:
		reply, ok := s.engine.ask(strings.TrimSpace(command + " " + rest))
		if !ok {
			return fmt.Errorf("unknown command %q", excerpt.Of(command))
		}
		s.say(reply)
	}
	return err
}

func (s *session) setOption(name, value string) (err error) {
	switch strings.ToLower(name) {
	case "blackscores":
		s.blackScores, err = parseSwitch(name, value)
		return err
	case "fullhistory":
		s.fullHistory, err = parseSwitch(name, value)
		return err
	case "hash":
		name = "hashsize"
	}
	if _, ok := s.engine.ask("set " + name + " " + value); ok {
		return nil
	}
	// Cake reports failure for some settings that it has taken.
	if now, ok := s.engine.ask("get " + name); ok && now == value {
		return nil
	}
	return fmt.Errorf("the engine does not take %q", excerpt.Of("set "+name+" "+value))
}

func parseSwitch(name, value string) (bool, error) {
	on, err := strconv.ParseBool(value)
	if err != nil {
		return false, fmt.Errorf("%s must be true or false", name)
	}
	return on, nil
}

// newGame makes one search the first time. Engines load their files in their
// first search, and must not do so on their clock.
func (s *session) newGame() {
	if !s.warm {
		first := newCall(board.Start(), timing{moveTime: time.Millisecond})
		first.info |= infoReset
		s.engine.search(first)
	}
	s.warm, s.answered = true, nil
}

func parsePosition(text string) (*board.Game, error) {
	setup, moves, _ := strings.Cut(text, " moves")
	start := board.Start()
	if setup != "startpos" {
		var err error
		if start, err = board.ParseFEN(strings.TrimPrefix(setup, "fen ")); err != nil {
			return nil, err
		}
	}
	game := board.NewGame(start)
	for move := range strings.FieldsSeq(moves) {
		if err := game.PlayText(move); err != nil {
			return nil, err
		}
	}
	return game, nil
}

func parseTiming(words []string, mover board.Color) (t timing, err error) {
	side := strings.ToLower(mover.String()[:1])
	words = slices.DeleteFunc(words, func(word string) bool { return word == "infinite" })
	for pair := range slices.Chunk(words, 2) {
		if !slices.Contains([]string{"movetime", "btime", "wtime", "binc", "winc", "movestogo"}, pair[0]) {
			return t, fmt.Errorf("a CheckerBoard engine takes no limit but time, not %q", excerpt.Of(pair[0]))
		}
		number, err := strconv.ParseInt(pair[len(pair)-1], 10, 40)
		if err != nil {
			return t, fmt.Errorf("%s needs a whole number", pair[0])
		}
		switch amount := time.Duration(max(number, 0)) * time.Millisecond; pair[0] {
		case "movetime":
			t.moveTime = max(amount, time.Millisecond)
		case side + "time":
			t.remaining, t.hasClock = amount, true
		case side + "inc":
			t.increment = amount
		}
	}
	return t, nil
}

func (s *session) startSearch(words []string) error {
	if s.game == nil {
		return errors.New("the last position was refused")
	}
	game, position := s.game.Clone(), s.game.Position()
	t, err := parseTiming(words, position.Turn())
	if err != nil {
		return err
	}
	if !position.HasMove() {
		s.say("info depth 0 score mate 0", "bestmove (none)")
		return nil
	}
	request := newCall(position, t)
	if !continues(game, s.answered) {
		request.info |= infoReset
	}
	s.tellHistory(game)
	s.engine.setPlayNow(false)
	s.infinite, s.answered = t.isInfinite(), nil
	s.searching.Go(func() { s.search(game, request) })
	return nil
}

// tellHistory ignores the answer: an engine that does not know the command
// infers the history from the boards that it is shown.
func (s *session) tellHistory(game *board.Game) {
	limit := commandSize
	if s.fullHistory {
		limit = math.MaxInt
	}
	s.engine.ask(historyCommand(game, limit))
}

// continues reports whether game is earlier, or earlier and one more move.
func continues(game, earlier *board.Game) bool {
	if earlier == nil || game.PositionAt(0) != earlier.PositionAt(0) {
		return false
	}
	added := game.Plies() - earlier.Plies()
	return (added == 0 || added == 1) && slices.Equal(game.Moves()[:earlier.Plies()], earlier.Moves())
}

func (s *session) search(game *board.Game, request call) {
	position := game.Position()
	after, status := s.engine.search(request)
	move, err := moveTo(position, after)
	if err != nil {
		s.sayError(err)
	} else if game.Play(move) == nil {
		s.answered = game
	}
	s.say(infoLine(status, s.blackScores && position.Turn() == board.White), "bestmove "+move.String())
}
