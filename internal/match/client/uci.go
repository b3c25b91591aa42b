package client

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// uci is the Universal Chess Interface with checkers notation.
type uci struct{}

func (uci) greeting() (string, string) { return "uci", "uciok" }

func (uci) declared(line string) string {
	rest, found := strings.CutPrefix(line, "option name ")
	if !found {
		return ""
	}
	name, _, _ := strings.Cut(rest, " type ")
	return name
}

func (uci) configure(options []Option) (commands []string, answer string) {
	for _, option := range options {
		commands = append(commands, "setoption name "+option.Name+" value "+cmp.Or(option.Value, "<empty>"))
	}
	return append(commands, "isready"), "readyok"
}

func (uci) refusal(line string) string {
	if cause, found := strings.CutPrefix(line, "info string error: "); found {
		return cause
	}
	return ""
}

func (uci) newGame() ([]string, string) { return []string{"ucinewgame", "isready"}, "readyok" }

func (uci) search(request Request) ([]string, string) {
	position := []string{"position", "startpos"}
	if start := request.Game.PositionAt(0); start != board.Start() {
		position = []string{"position", "fen", start.String()}
	}
	if request.Game.Plies() > 0 {
		position = append(position, "moves")
	}
	for _, move := range request.Game.Moves() {
		position = append(position, move.String())
	}
	return []string{strings.Join(position, " "), uciGo(request)}, "bestmove"
}

func uciGo(request Request) string {
	command := "go"
	if clocks := request.Clocks; clocks != nil {
		black, white := clocks[board.Black], clocks[board.White]
		// Some engines take a time of 0 for no clock at all.
		command += fmt.Sprintf(" btime %d wtime %d binc %d winc %d",
			max(black.Remaining.Milliseconds(), 1), max(white.Remaining.Milliseconds(), 1),
			black.Increment.Milliseconds(), white.Increment.Milliseconds())
		if moves := clocks[request.Game.Position().Turn()].MovesToGo; moves > 0 {
			command += fmt.Sprint(" movestogo ", moves)
		}
	}
	if request.MoveTime > 0 {
		command += fmt.Sprint(" movetime ", request.MoveTime.Round(time.Millisecond).Milliseconds())
	}
	if request.Nodes > 0 {
		command += fmt.Sprint(" nodes ", request.Nodes)
	}
	if request.Depth > 0 {
		command += fmt.Sprint(" depth ", request.Depth)
	}
	return command
}

func (uci) readInfo(line string, reply *Reply) {
	updated, key := *reply, ""
	for word := range strings.FieldsSeq(line) {
		if word == "pv" || word == "string" {
			break
		}
		switch key {
		case "multipv":
			if word != "1" {
				return
			}
		case "depth":
			updated.Depth, _ = strconv.Atoi(word)
		case "nodes":
			updated.Nodes, _ = strconv.ParseUint(word, 10, 48)
		case "cp", "mate":
			value, err := strconv.ParseInt(word, 10, 32)
			updated.Score = Score{Known: err == nil, Mate: key == "mate", Value: int(value)}
		}
		key = word
	}
	*reply = updated
}

func (uci) readMove(line string, position board.Position) (board.Move, error) {
	words := append(strings.Fields(line), "")
	return position.ParseMove(words[1])
}
