package match

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/record"
)

// Adjudication ends games before the rules do. The zero value never does.
type Adjudication struct {
	// Win ends a game when both engines put one side at least Score ahead.
	Win ScoreRule
	// Draw ends a game when both engines keep within Score of zero.
	Draw ScoreRule
	// Tables ends a game whose result the endgame tables prove.
	Tables bool
}

// ScoreRule applies once both engines have agreed for Moves moves each, and
// the game is at least From moves long. It is off while Moves is 0.
type ScoreRule struct{ Score, Moves, From int }

// Set reads "SCORE,MOVES" or "SCORE,MOVES,FROM".
func (rule *ScoreRule) Set(text string) error {
	fields, words := []*int{&rule.Score, &rule.Moves, &rule.From}, strings.Split(text, ",")
	valid := len(words) == 2 || len(words) == 3
	for i := 0; valid && i < len(words); i++ {
		number, err := strconv.ParseUint(strings.TrimSpace(words[i]), 10, 16)
		*fields[i], valid = int(number), err == nil
	}
	if !valid || rule.Moves == 0 {
		return errors.New("it must be CP,MOVES or CP,MOVES,FROM: whole numbers, with MOVES from 1")
	}
	return nil
}

// String lists the rules in force.
func (a Adjudication) String() (text string) {
	if a.Win.Moves > 0 {
		text += fmt.Sprint(" win", a.Win)
	}
	if a.Draw.Moves > 0 {
		text += fmt.Sprint(" draw", a.Draw)
	}
	if a.Tables {
		text += " tables"
	}
	return text
}

// judge returns the mover's result by the engines' scores, or Unknown if the game must go on.
func (a Adjudication) judge(game *board.Game, replies []client.Reply) (board.Value, record.Ending) {
	switch {
	case a.Win.holds(game, replies, func(score int) bool { return score >= max(a.Win.Score, 1) }):
		return board.Win, record.AdjudicatedWin
	case a.Win.holds(game, replies, func(score int) bool { return score <= -max(a.Win.Score, 1) }):
		return board.Loss, record.AdjudicatedWin
	case a.Draw.holds(game, replies, func(score int) bool { return max(score, -score) <= a.Draw.Score }):
		return board.Draw, record.AdjudicatedDraw
	}
	return board.Unknown, ""
}

// holds reports whether each of the latest scores, as the side now to move
// sees it, passes the test.
func (rule ScoreRule) holds(game *board.Game, replies []client.Reply, test func(score int) bool) bool {
	if rule.Moves == 0 || len(replies) < 2*rule.Moves || game.Plies() < 2*rule.From {
		return false
	}
	sign := 1
	for _, reply := range replies[len(replies)-2*rule.Moves:] {
		if !reply.Score.Known || reply.Unsettled || !test(sign*centi(reply.Score)) {
			return false
		}
		sign = -sign
	}
	return true
}

// centi puts a forced end beyond every ordinary score.
func centi(score client.Score) int {
	const forced = 1 << 30
	switch {
	case !score.Mate:
		return score.Value
	case score.Value > 0:
		return forced
	}
	return -forced
}
