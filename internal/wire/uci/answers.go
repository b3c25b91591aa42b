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
	switch {
	case !score.Known:
		return ""
	case score.Mate:
		return fmt.Sprint(" score mate ", score.Value)
	}
	return fmt.Sprint(" score cp ", score.Value)
}

// ParseInfo returns what is said about the best line, on top of what was said earlier.
func ParseInfo(arguments string, earlier wire.Info) wire.Info {
	info, key := earlier, ""
	for word := range strings.FieldsSeq(arguments) {
		if word == "pv" || word == "string" {
			break
		}
		switch key {
		case "multipv":
			if word != "1" {
				return earlier
			}
		case "depth":
			info.Depth, _ = strconv.Atoi(word)
		case "nodes":
			info.Nodes, _ = strconv.ParseUint(word, 10, 48)
		case "cp", "mate":
			value, err := strconv.ParseInt(word, 10, 32)
			info.Score = wire.Score{Known: err == nil, Mate: key == "mate", Value: int(value)}
		}
		key = word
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

// FormatError answers a command that was refused.
func FormatError(err error) string { return "info string error: " + err.Error() }

// FormatWarning reports trouble that the engine goes on through.
func FormatWarning(err error) string { return "info string warning: " + err.Error() }

// ErrorIn returns the cause that a whole line gives, if it is an error.
func ErrorIn(line string) string {
	if cause, found := strings.CutPrefix(line, "info string error: "); found {
		return cause
	}
	return ""
}
