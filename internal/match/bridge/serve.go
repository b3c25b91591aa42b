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
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/checkerboard"
	"github.com/kelso-checkers/kelso/internal/wire/uci"
)

const (
	maxLine = 4 << 20
	// commandSize is the documented size of a command. Cake copies the history
	// into a buffer of just that size.
	commandSize = 256
)

// Engine is what the bridge needs of a [Library].
type Engine interface {
	ask(command string) (reply string, ok bool)
	search(checkerboard.Call) (after checkerboard.Board, status string)
	setPlayNow(bool)
}

type session struct {
	engine Engine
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
func Serve(engine Engine, in io.Reader, out io.Writer) error {
	s := &session{engine: engine, out: out, game: board.NewGame(board.Start())}
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		if quit := s.dispatch(lines.Text()); quit {
			return nil
		}
	}
	s.finishSearch()
	return lines.Err()
}

func (s *session) dispatch(line string) (quit bool) {
	var err error
	switch command, arguments := wire.CutWord(line); command {
	case "", "debug", "ponderhit":
	case "quit":
		return true
	case "stop":
		s.engine.setPlayNow(true)
	case "isready":
		s.say("readyok")
	case "uci", "setoption", "ucinewgame", "position", "go":
		s.finishSearch()
		err = s.handle(command, arguments)
	case "name", "about", "help", "get", "set", "staticevaluation":
		s.finishSearch()
		err = s.forward(line)
	default:
		// It must neither end a search nor hold up a stop. Libraries take commands meanwhile.
		if err = s.forward(line); err != nil {
			if rest := uci.SkipToCommand(line, s.warn); rest != "" {
				return s.dispatch(rest)
			}
		}
	}
	if err != nil {
		s.sayError(err)
	}
	return false
}

// forward passes a line to the library as it stands.
func (s *session) forward(line string) error {
	reply, ok := s.engine.ask(strings.TrimSpace(line))
	if !ok {
		return fmt.Errorf("unknown command %q", excerpt.Of(strings.Fields(line)[0]))
	}
	s.say(reply)
	return nil
}

func (s *session) say(lines ...string) {
	s.writes.Lock()
	defer s.writes.Unlock()
	fmt.Fprintln(s.out, strings.Join(lines, "\n"))
}

func (s *session) sayError(err error) { s.say(uci.FormatError(err)) }
func (s *session) warn(err error)     { s.say(uci.FormatWarning(err)) }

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
			uci.FormatOption("BlackScores", "check default false"),
			uci.FormatOption("FullHistory", "check default false"), "uciok")
	case "setoption":
		return s.setOption(rest)
	case "ucinewgame":
		s.newGame()
	case "position":
		s.game, err = uci.ParsePosition(rest, s.warn)
	case "go":
		if err := s.startSearch(rest); err != nil {
			s.sayError(err)
			s.answer(board.Move{})
		}
	}
	return err
}

func (s *session) setOption(arguments string) error {
	name, value, _, err := uci.ParseSetOption(arguments, s.warn)
	if err != nil {
		return err
	}
	if own := map[string]*bool{"blackscores": &s.blackScores, "fullhistory": &s.fullHistory}[strings.ToLower(name)]; own != nil {
		on, err := strconv.ParseBool(value)
		if err != nil {
			return fmt.Errorf("%s must be true or false", name)
		}
		*own = on
		return nil
	} else if strings.EqualFold(name, "hash") {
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

// newGame makes one search the first time. Engines load their files in their
// first search, and must not do so on their clock.
func (s *session) newGame() {
	if !s.warm {
		s.engine.search(checkerboard.Request{Position: board.Start(), MaxTime: time.Millisecond, HistoryBroken: true}.Call())
	}
	s.warm, s.answered = true, nil
}

func (s *session) startSearch(arguments string) error {
	if s.game == nil {
		return errors.New("the last position was refused")
	}
	game, position := s.game.Clone(), s.game.Position()
	search, err := uci.ParseGo(arguments, position, uci.Colours(), s.warn)
	if err != nil {
		return err
	}
	request, err := requestFor(position, search)
	if err != nil {
		return err
	}
	if !position.HasMove() {
		s.say(uci.FormatInfo(wire.Info{Score: wire.Score{Known: true, Mate: true}}))
		s.answer(board.Move{})
		return nil
	}
	request.HistoryBroken = !continues(game, s.answered)
	s.tellHistory(game)
	s.engine.setPlayNow(false)
	s.infinite, s.answered = request.IsInfinite(), nil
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
	s.engine.ask(checkerboard.FormatHistory(game, limit))
}

// continues reports whether game is earlier, or earlier and one more move.
func continues(game, earlier *board.Game) bool {
	if earlier == nil || game.PositionAt(0) != earlier.PositionAt(0) {
		return false
	}
	added := game.Plies() - earlier.Plies()
	return (added == 0 || added == 1) && slices.Equal(game.Moves()[:earlier.Plies()], earlier.Moves())
}

func (s *session) search(game *board.Game, request checkerboard.Request) {
	position := game.Position()
	after, status := s.engine.search(request.Call())
	move, err := after.MoveFrom(position)
	if err != nil {
		s.sayError(err)
	} else if game.Play(move) == nil {
		s.answered = game
	}
	info := checkerboard.ParseStatus(status)
	if s.blackScores && position.Turn() == board.White && !info.Score.Mate {
		info.Score.Value, info.Score.Bound = -info.Score.Value, -info.Score.Bound
	}
	s.say(uci.FormatInfo(info) + " string status: " + status)
	s.answer(move)
}

func (s *session) answer(move board.Move) { s.say(uci.FormatBestMove(move, board.Move{})) }
