package client

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// hub is the protocol of Scan, as pydraughts speaks it for English checkers.
type hub struct{}

var hubArgument = regexp.MustCompile(`([\w-]+)=(?:"([^"]*)"|(\S*))`)

// hubArguments returns the key=value pairs of a line that begins with command.
func hubArguments(line, command string) map[string]string {
	if !strings.HasPrefix(line, command+" ") {
		return nil
	}
	arguments := make(map[string]string)
	for _, match := range hubArgument.FindAllStringSubmatch(line, -1) {
		arguments[match[1]] = match[2] + match[3]
	}
	return arguments
}

func hubQuote(value string) string {
	if value == "" || strings.ContainsAny(value, " =") {
		return `"` + value + `"`
	}
	return value
}

func (hub) greeting() (string, string) { return "hub", "wait" }

func (hub) declared(line string) string { return hubArguments(line, "param")["name"] }

func (hub) configure(options []Option) (commands []string, answer string) {
	for _, option := range options {
		commands = append(commands, "set-param name="+hubQuote(option.Name)+" value="+hubQuote(option.Value))
	}
	return append(commands, "init"), "ready"
}

func (hub) refusal(line string) string { return hubArguments(line, "error")["message"] }

func (hub) newGame() ([]string, string) { return []string{"new-game", "ping"}, "pong" }

func (hub) search(request Request) ([]string, string) {
	position := "pos pos=" + hubPosition(request.Game.PositionAt(0))
	var moves []string
	for _, move := range request.Game.Moves() {
		moves = append(moves, hubMove(move))
	}
	if len(moves) > 0 {
		position += ` moves="` + strings.Join(moves, " ") + `"`
	}
	return []string{position, hubLevel(request), "go think"}, "done"
}

// hubPosition exchanges the colours, because in Hub's games White moves first.
// Moves keep their usual numbers all the same.
func hubPosition(position board.Position) string {
	position = position.Flip()
	text := []byte{position.Turn().String()[0]}
	for square := board.Square(1); square <= 32; square++ {
		text = append(text, "ebBwW"[position.At(square)])
	}
	return string(text)
}

// hubMove writes the two ends, then each captured square.
func hubMove(move board.Move) string {
	if !move.IsCapture() {
		return move.String()
	}
	text := fmt.Sprintf("%dx%d", move.From(), move.To())
	for square := 1; square <= 32; square++ {
		if move.Captured()>>(square-1)&1 != 0 {
			text += fmt.Sprint("x", square)
		}
	}
	return text
}

func hubLevel(request Request) string {
	level := "level"
	if request.Clocks != nil {
		clock := request.Clocks[request.Game.Position().Turn()]
		if clock.MovesToGo > 0 {
			level += fmt.Sprint(" moves=", clock.MovesToGo)
		}
		// A Hub engine adds the increment before its move.
		level += " time=" + seconds(clock.Remaining-clock.Increment) + " inc=" + seconds(clock.Increment)
	}
	if request.MoveTime > 0 {
		level += " move-time=" + seconds(request.MoveTime)
	}
	if request.Nodes > 0 {
		level += fmt.Sprint(" nodes=", request.Nodes)
	}
	if request.Depth > 0 {
		level += fmt.Sprint(" depth=", request.Depth)
	}
	return level
}

func (hub) readInfo(line string, reply *Reply) {
	arguments := hubArguments(line, "info")
	if depth, err := strconv.Atoi(arguments["depth"]); err == nil {
		reply.Depth = depth
	}
	if nodes, err := strconv.ParseUint(arguments["nodes"], 10, 48); err == nil {
		reply.Nodes = nodes
	}
	if men, err := strconv.ParseFloat(arguments["score"], 64); err == nil && math.Abs(men) < 1e6 {
		reply.Score = Score{Known: true, Value: int(math.Round(100 * men))}
	}
}

// readMove takes the captured squares in any order.
func (hub) readMove(line string, position board.Position) (board.Move, error) {
	var squares []board.Square
	var captured uint32
	for i, word := range strings.FieldsFunc(hubArguments(line, "done")["move"], func(r rune) bool { return r == 'x' || r == '-' }) {
		square, err := strconv.Atoi(word)
		if err != nil || square < 1 || square > 32 {
			return board.Move{}, errors.New("not a square")
		}
		if i < 2 {
			squares = append(squares, board.Square(square))
		} else {
			captured |= 1 << (square - 1)
		}
	}
	if captured == 0 {
		return position.FindMove(squares...)
	}
	for _, move := range position.Moves() {
		if move.From() == squares[0] && move.To() == squares[1] && move.Captured() == captured {
			return move, nil
		}
	}
	return board.Move{}, errors.New("no such capture")
}
