package checkerboard

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// FormatHistory returns the command that gives the moves since the last capture
// or move of a man. The oldest are left out until it is shorter than limit bytes.
func FormatHistory(game *board.Game, limit int) string {
	moves := game.Moves()
	for first := len(moves) - game.QuietPlies(); ; first++ {
		command := strings.TrimSpace(fmt.Sprint("set gamehist ", game.PositionAt(first), " ", wire.FormatMoves(moves[first:], board.Move.String)))
		if len(command) < limit || first == len(moves) {
			return command
		}
	}
}

// ParseHistory reads what follows "set gamehist": a FEN without spaces, and moves.
func ParseHistory(arguments string) (*board.Game, error) {
	fen, moves := wire.CutWord(arguments)
	start, err := board.ParseFEN(strings.ToUpper(fen))
	if err != nil {
		return nil, err
	}
	return wire.ParseGame(start, moves, board.Position.ParseMove)
}

// FormatStatus describes a search's lines, of which there is at least one.
func FormatStatus(lines []wire.Info) string {
	if proven := lines[0].Proven; proven != "" {
		return "proven: " + proven + "; " + formatLines(lines)
	}
	return formatLines(lines)
}

func formatLines(lines []wire.Info) string {
	const mostMoves = 12 // as much of a line as a status bar has room for
	best := lines[0]
	switch {
	case len(best.Moves) == 0:
		return "no legal move"
	case best.Depth == 0:
		return fmt.Sprintf("book move %v, value %s", best.Moves[0], formatScore(best.Score))
	case len(lines) > 1:
		text := fmt.Sprintf("depth %d:", best.Depth)
		for _, l := range lines {
			text += fmt.Sprintf(" %v (%s)", l.Moves[0], formatScore(l.Score))
		}
		return text
	}
	return fmt.Sprintf("value %s, depth %d/%d, %.1f s, %.0f kN/s, pv %s", formatScore(best.Score), best.Depth, best.SelDepth,
		best.Time.Seconds(), best.NodesPerSecond()/1000, wire.FormatMoves(best.Moves[:min(len(best.Moves), mostMoves)], board.Move.String))
}

func formatScore(score wire.Score) string {
	switch {
	case !score.Mate:
		return fmt.Sprintf("%+d", score.Value)
	case score.Value > 0:
		return fmt.Sprint("win in ", score.Value)
	}
	return fmt.Sprint("loss in ", -score.Value)
}

// A status line is free text, but engines agree on these words.
var (
	statusDepth = regexp.MustCompile(`(?i)\bdepth[ :=]*(\d{1,3})`)
	statusScore = regexp.MustCompile(`(?i)\b(?:value|eval|score)([ :=<>]*)(?:cp |(win|loss) in )?([-+]?\d{1,6})(?:[^\d.]|$)`)
	statusNodes = regexp.MustCompile(`(?i)\bnodes[ :=]*(\d{1,14}(?:\.\d+)?) ?(kn|mn)?`)
)

// ParseStatus returns what can be recognised in a status line.
func ParseStatus(status string) (info wire.Info) {
	if match := statusDepth.FindStringSubmatch(status); match != nil {
		info.Depth, _ = strconv.Atoi(match[1])
	}
	if match := statusScore.FindStringSubmatch(status); match != nil {
		value, _ := strconv.Atoi(match[3])
		if strings.EqualFold(match[2], "loss") {
			value = -value
		}
		bound := map[string]wire.Bound{">": wire.AtLeast, "<": wire.AtMost}[strings.Trim(match[1], " :=")]
		info.Score = wire.Score{Known: true, Mate: match[2] != "", Value: value, Bound: bound}
	}
	if match := statusNodes.FindStringSubmatch(status); match != nil {
		nodes, _ := strconv.ParseFloat(match[1], 64)
		info.Nodes = uint64(nodes*map[string]float64{"": 1, "kn": 1e3, "mn": 1e6}[strings.ToLower(match[2])] + 0.5)
	}
	return info
}
