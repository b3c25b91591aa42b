package client

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/hub"
	"github.com/kelso-checkers/kelso/internal/wire/uci"
)

// dialect is the wording of one protocol.
type dialect struct {
	greeting, setUp, newGame handshake
	// declaration and answer begin the lines that declare an option and end a search.
	declaration, answer string

	formatOption func(name, value string) string
	formatSearch func(*board.Game, wire.Search) []string
	parseOption  func(arguments string) (name string)
	parseInfo    func(arguments string, earlier wire.Info) wire.Info
	parseAnswer  func(arguments string, position board.Position) (board.Move, error)
	errorIn      func(line string) (cause string)
}

// handshake is some commands, and the word that ends their answer.
type handshake struct {
	commands []string
	answer   string
}

func uciDialect() dialect {
	return dialect{
		greeting:    handshake{[]string{"uci"}, "uciok"},
		setUp:       handshake{[]string{"isready"}, "readyok"},
		newGame:     handshake{[]string{"ucinewgame", "isready"}, "readyok"},
		declaration: "option", answer: "bestmove",

		formatOption: uci.FormatSetOption,
		formatSearch: func(game *board.Game, s wire.Search) []string {
			return []string{uci.FormatPosition(game), uci.FormatGo(s, game.Position().Turn())}
		},
		parseOption: uci.ParseOption, parseInfo: uci.ParseInfo, parseAnswer: uci.ParseBestMove, errorIn: uci.ErrorIn,
	}
}

func hubDialect() dialect {
	return dialect{
		greeting:    handshake{[]string{"hub"}, "wait"},
		setUp:       handshake{[]string{"init"}, "ready"},
		newGame:     handshake{[]string{"new-game", "ping"}, "pong"},
		declaration: "param", answer: "done",

		formatOption: hub.FormatSetParam,
		formatSearch: func(game *board.Game, s wire.Search) []string {
			return []string{hub.FormatPosition(game), hub.FormatLevel(s), "go think"}
		},
		parseOption: hub.ParseParam, parseInfo: hub.ParseInfo, parseAnswer: hub.ParseDone, errorIn: hub.ErrorIn,
	}
}
