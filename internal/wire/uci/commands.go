// Package uci writes and reads the lines of UCI with checkers notation, and of
// its dialect UGI. A Format function returns a whole line; a Parse function
// takes what follows the line's first word. As UCI asks, words that are not known
// are skipped, and the function warn is told of them.
package uci

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// EmptyText is how an option's empty value is written.
const EmptyText = "<empty>"

func warnOfSkipped(words string, warn func(error)) {
	if words != "" {
		warn(fmt.Errorf("skipped %q, which is not understood", excerpt.Of(words)))
	}
}

// SkipToCommand returns a line from its first word that is one of UCI's commands,
// or "" if there is none. A script's comment is not searched for one.
func SkipToCommand(line string, warn func(error)) string {
	commands := []string{"uci", "debug", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"}
	if first, _ := utf8.DecodeRuneInString(line); strings.ContainsRune("#;%/", first) {
		return ""
	}
	skipped, rest := splitAt(line, commands...)
	if rest != "" {
		warnOfSkipped(skipped, warn)
	}
	return rest
}

// FormatOption declares an option. Its kind is all that follows the word "type".
func FormatOption(name, kind string) string { return "option name " + name + " type " + kind }

// ParseOption returns the name of the option that is declared.
func ParseOption(arguments string) string {
	_, name, _ := cutName(arguments, "type")
	return name
}

// FormatSetOption sets an option.
func FormatSetOption(name, value string) string {
	return "setoption name " + name + " value " + cmp.Or(value, EmptyText)
}

// ParseSetOption returns an option's name, and its value unless that is left out.
func ParseSetOption(arguments string, warn func(error)) (name, value string, hasValue bool, err error) {
	skipped, name, rest := cutName(arguments, "value")
	if name == "" {
		return "", "", false, errors.New("setoption is written: setoption name NAME value VALUE")
	}
	warnOfSkipped(skipped, warn)
	if _, value = wire.CutWord(rest); value == EmptyText {
		value = ""
	}
	return name, value, rest != "", nil
}

// cutName returns the words between "name" and keyword, with what is before and after them.
func cutName(arguments, keyword string) (before, name, rest string) {
	before, rest = splitAt(arguments, "name")
	_, rest = wire.CutWord(rest)
	name, rest = splitAt(rest, keyword)
	return before, strings.Join(strings.Fields(name), " "), rest
}

// splitAt splits text before the first word that is a keyword, in any letter case.
func splitAt(text string, keywords ...string) (before, rest string) {
	text = strings.TrimSpace(text)
	for rest = text; rest != ""; {
		word, next := wire.CutWord(rest)
		if slices.Contains(keywords, word) {
			break
		}
		rest = next
	}
	return strings.TrimSpace(text[:len(text)-len(rest)]), rest
}

// FormatPosition gives a game from its start.
func FormatPosition(game *board.Game) string {
	line := "position startpos"
	if start := game.PositionAt(0); start != board.Start() {
		line = "position fen " + start.String()
	}
	if game.Plies() > 0 {
		line += " moves " + wire.FormatMoves(game.Moves(), board.Move.String)
	}
	return line
}

// ParsePosition returns the game that is given. It skips no word with a digit,
// which might be a move, lest the wrong position be searched.
func ParsePosition(arguments string, warn func(error)) (game *board.Game, err error) {
	skipped, rest := splitAt(arguments, "startpos", "fen")
	setup, rest := splitAt(rest, "moves")
	_, moves := wire.CutWord(rest)
	start := board.Start()
	kind, fen := wire.CutWord(setup)
	if kind == "fen" {
		start, err = board.ParseFEN(fen)
	} else {
		skipped = strings.TrimSpace(skipped + " " + fen)
	}
	if kind == "" || strings.ContainsAny(skipped, "0123456789") {
		err = errors.New("position is written: position startpos|fen FEN [moves MOVE...]")
	}
	if err != nil {
		return nil, err
	}
	warnOfSkipped(skipped, warn)
	return wire.ParseGame(start, moves, board.Position.ParseMove)
}
