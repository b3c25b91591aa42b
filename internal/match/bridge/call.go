package bridge

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// grid is CheckerBoard's board, indexed by file and then rank.
type grid [8][8]int32

func gridOf(position board.Position) (squares grid) {
	cells := [...]int32{board.BlackMan: 6, board.BlackKing: 10, board.WhiteMan: 5, board.WhiteKing: 9}
	for n := range 32 {
		rank := n / 4
		squares[6-2*(n%4)+rank%2][rank] = cells[position.At(board.Square(n+1))]
	}
	return squares
}

// moveTo returns the legal move that leads to a board.
func moveTo(position board.Position, after grid) (board.Move, error) {
	for _, move := range position.Moves() {
		if gridOf(position.Play(move)) == after {
			return move, nil
		}
	}
	return board.Move{}, errors.New("no legal move leads to the board that the engine returned")
}

// call holds the arguments of getmove.
type call struct {
	squares        grid
	color          int32
	maxTime        float64 // the average, in seconds
	info, moreInfo uint32
}

const (
	infoReset      = 1 // the position does not follow from the last
	infoClockShift = 2
	infiniteTime   = 8_600_000
)

// timing is what a "go" command says about the mover's time.
type timing struct {
	moveTime, remaining, increment time.Duration
	hasClock                       bool
}

func (t timing) isInfinite() bool { return t.moveTime == 0 && !t.hasClock }

func newCall(position board.Position, t timing) call {
	c := call{squares: gridOf(position), color: 2, maxTime: infiniteTime}
	if position.Turn() == board.White {
		c.color = 1
	}
	if t.moveTime > 0 {
		c.maxTime = t.moveTime.Seconds()
	} else if t.hasClock {
		// Engines that ignore the clock go by the average, and may take thrice that.
		c.maxTime = min(t.remaining/20+t.increment*3/4, t.remaining/4).Seconds()
		c.info, c.moreInfo = packClock(t.remaining, t.increment)
	}
	return c
}

// packClock uses the finest unit in which both times fit 16 bits.
func packClock(remaining, increment time.Duration) (info, moreInfo uint32) {
	const most = 1<<16 - 1
	unit, code := time.Millisecond, uint32(1)
	for ; code < 3 && max(remaining, increment)/unit > most; code++ {
		unit *= 10
	}
	return code << infoClockShift, uint32(min(remaining/unit, most))<<16 | uint32(min(increment/unit, most))
}

// historyCommand gives the moves since the last capture or move of a man. The
// oldest are left out until the command is shorter than limit bytes.
func historyCommand(game *board.Game, limit int) string {
	moves := game.Moves()
	for first := len(moves) - game.QuietPlies(); ; first++ {
		words := []string{"set gamehist", game.PositionAt(first).String()}
		for _, move := range moves[first:] {
			words = append(words, move.String())
		}
		if command := strings.Join(words, " "); len(command) < limit || first == len(moves) {
			return command
		}
	}
}

// A status line is free text, but engines agree on these words.
var (
	statusDepth = regexp.MustCompile(`(?i)\bdepth[ :=]*(\d{1,3})`)
	statusScore = regexp.MustCompile(`(?i)\b(?:value|eval|score)[ :=<>]*(?:cp )?([-+]?\d{1,6})(?:[^\d.]|$)`)
	statusNodes = regexp.MustCompile(`(?i)\bnodes[ :=]*(\d{1,14}(?:\.\d+)?) ?(kn|mn)?`)
)

// infoLine returns what can be read in a status line as UCI, followed by the line itself.
func infoLine(status string, negateScore bool) string {
	line := "info"
	if match := statusDepth.FindStringSubmatch(status); match != nil {
		line += " depth " + match[1]
	}
	if match := statusScore.FindStringSubmatch(status); match != nil {
		score, _ := strconv.Atoi(match[1])
		if negateScore {
			score = -score
		}
		line += " score cp " + strconv.Itoa(score)
	}
	if match := statusNodes.FindStringSubmatch(status); match != nil {
		nodes, _ := strconv.ParseFloat(match[1], 64)
		nodes *= map[string]float64{"": 1, "kn": 1e3, "mn": 1e6}[strings.ToLower(match[2])]
		line += " nodes " + strconv.FormatFloat(nodes, 'f', 0, 64)
	}
	return line + " string status: " + status
}
