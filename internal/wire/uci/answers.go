package uci

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// FormatInfo describes a line of play. Without moves it gives only what is known.
func FormatInfo(i wire.Info) string {
	switch {
	case len(i.Moves) > 0:
		return fmt.Sprintf("info depth %d seldepth %d multipv %d%s nodes %d nps %.0f hashfull %d tbhits %d time %d pv %s",
			i.Depth, i.SelDepth, i.Rank, scoreField(i.Score), i.Nodes, i.NodesPerSecond(), i.HashFull,
			i.TableHits, i.Time.Milliseconds(), wire.FormatMoves(i.Moves, board.Move.String))
	case i.Score.Mate:
		return fmt.Sprint("info depth ", i.Depth, scoreField(i.Score), wire.Field(" nodes ", i.Nodes))
	}
	return "info" + wire.Field(" depth ", i.Depth) + scoreField(i.Score) + wire.Field(" nodes ", i.Nodes)
}

func scoreField(score wire.Score) string {
	bound := map[wire.Bound]string{wire.AtLeast: " lowerbound", wire.AtMost: " upperbound"}[score.Bound]
	switch {
	case !score.Known:
		return ""
	case score.Mate:
		return fmt.Sprint(" score mate ", score.Value, bound)
	}
	return fmt.Sprint(" score cp ", score.Value, bound)
}

// ParseInfo returns what is said about the best line, on top of what was said
// earlier. Fields may come in any order; only "string" takes the rest of the line.
func ParseInfo(arguments string, earlier wire.Info) wire.Info {
	info, key, bound := earlier, "", wire.Exact
	for word := range strings.FieldsSeq(strings.ToLower(arguments)) {
		switch key {
		case "multipv":
			if word != "1" {
				return earlier
			}
		case "depth":
			wire.ReadCount(&info.Depth, word)
		case "nodes":
			wire.ReadCount(&info.Nodes, word)
		case "cp", "mate":
			value, err := strconv.ParseInt(word, 10, 32)
			info.Score = wire.Score{Known: err == nil, Mate: key == "mate", Value: int(value), Bound: bound}
		}
		switch key = word; key {
		case "lowerbound":
			bound, info.Score.Bound = wire.AtLeast, wire.AtLeast
		case "upperbound":
			bound, info.Score.Bound = wire.AtMost, wire.AtMost
		case "string":
			return info
		}
	}
	return info
}

// FormatBestMove ends a search. Either move may be zero.
func FormatBestMove(best, ponder board.Move) string {
	if ponder.IsZero() {
		return "bestmove " + best.String()
	}
	return "bestmove " + best.String() + " ponder " + ponder.String()
}

// ParseBestMove returns the move that is chosen.
func ParseBestMove(arguments string, position board.Position) (board.Move, error) {
	move, _ := wire.CutWord(arguments)
	return position.ParseMove(move)
}

// FormatProven tells what a score cannot.
func FormatProven(words string) string { return "info string proven: " + words }

// FormatTables names the endgame tables in use.
func FormatTables(words string) string { return "info string tables: " + words }

// FormatError answers a command that was refused.
func FormatError(err error) string { return "info string error: " + err.Error() }

// FormatWarning reports trouble that the engine goes on through.
func FormatWarning(err error) string { return "info string warning: " + err.Error() }

// ErrorIn returns the cause that a whole line gives, if it is an error.
func ErrorIn(line string) string {
	for _, want := range [...]string{"info", "string", "error:"} {
		var word string
		if word, line = wire.CutWord(line); word != want {
			return ""
		}
	}
	return line
}
