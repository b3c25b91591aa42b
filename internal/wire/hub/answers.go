package hub

import (
	"fmt"
	"math"
	"strconv"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// Scores, in hundredths of a man.
const (
	win            = 10000 // less the plies to the end
	winBound       = 9000  // clients read anything past this as a forced end
	heuristicLimit = 8000
)

// FormatInfo describes a line of play, with its rank if it is one of several.
func FormatInfo(i wire.Info, ranked bool) string {
	line := fmt.Sprintf("info depth=%d score=%.2f", i.Depth, float64(hundredths(i.Score))/100)
	if len(i.Moves) > 0 {
		line += fmt.Sprintf(` nodes=%d time=%.3f nps=%.1f pv="%s"`,
			i.Nodes, i.Time.Seconds(), i.NodesPerSecond()/1e6, wire.FormatMoves(i.Moves, formatMove))
	}
	if ranked {
		line += fmt.Sprint(" multipv=", i.Rank)
	}
	return line
}

func hundredths(score wire.Score) int {
	switch value := score.Value; {
	case score.Mate && value > 0:
		return win - (2*value - 1)
	case score.Mate:
		return -win - 2*value
	case value < 0:
		return -hundredths(wire.Score{Value: -value})
	case value > heuristicLimit:
		// A win by the tables is brought just under winBound.
		return min(max(winBound-1-(scale.TableWin-value), heuristicLimit), winBound-1)
	}
	return score.Value
}

func scoreOf(hundredths int) wire.Score {
	switch {
	case hundredths > winBound && hundredths <= win:
		return wire.Score{Known: true, Mate: true, Value: max((win-hundredths+1)/2, 1)}
	case hundredths < -winBound && hundredths >= -win:
		return wire.Score{Known: true, Mate: true, Value: -(win + hundredths + 1) / 2}
	}
	return wire.Score{Known: true, Value: hundredths}
}

// ParseInfo returns what is said about the best line, on top of what was said earlier.
func ParseInfo(text string, info wire.Info) wire.Info {
	arguments, _ := parseArguments(text)
	if rank, ranked := arguments["multipv"]; ranked && rank != "1" {
		return info
	}
	wire.ReadCount(&info.Depth, arguments["depth"])
	wire.ReadCount(&info.Nodes, arguments["nodes"])
	if men, err := strconv.ParseFloat(arguments["score"], 64); err == nil && math.Abs(men) < 1e6 {
		info.Score = scoreOf(int(math.Round(100 * men)))
	}
	return info
}

// FormatDone ends a search. Either move may be zero.
func FormatDone(best, ponder board.Move) string {
	line := "done"
	if !best.IsZero() {
		line += " move=" + formatMove(best)
	}
	if !ponder.IsZero() {
		line += " ponder=" + formatMove(ponder)
	}
	return line
}

// ParseDone returns the move that is chosen.
func ParseDone(arguments string, position board.Position) (board.Move, error) {
	return parseMove(position, argument(arguments, "move"))
}
