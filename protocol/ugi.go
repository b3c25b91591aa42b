package protocol

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire/uci"
)

// ugiDialect is UCI for a runner that knows no rules and asks the engine. Black is player 1.
type ugiDialect struct{ *uciDialect }

func newUGI(s *session) ugiDialect {
	u := newUCI(s)
	u.sides = uci.Players()
	// The runner cutegames waits for ever if anything follows the move.
	u.bareMoves = true
	return ugiDialect{u}
}

func (u ugiDialect) commands() map[string]command {
	commands := u.uciDialect.commands()
	commands["uginewgame"] = commands["ucinewgame"]
	commands["query"] = command{run: u.onGame(u.query)}
	return commands
}

func (u ugiDialect) greet() {
	u.speak(u)
	u.identify("ugiok")
}

func (u ugiDialect) query(question string) error {
	var response string
	switch strings.ToLower(question) {
	case "p1turn":
		response = strconv.FormatBool(u.game.Position().Turn() == board.Black)
	case "gameover":
		response = strconv.FormatBool(u.game.Status() != board.InPlay)
	case "result":
		response = ugiResult(u.game)
	default:
		return fmt.Errorf("unknown query %q: ask p1turn, gameover or result", excerpt.Of(question))
	}
	u.say("response " + response)
	return nil
}

func ugiResult(game *board.Game) string {
	switch status := game.Status(); {
	case status == board.InPlay:
		return "none"
	case status.IsDraw():
		return "draw"
	case game.Position().Turn() == board.White:
		return "p1win"
	}
	return "p2win"
}
