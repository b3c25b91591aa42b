package finding

import (
	"fmt"
	"strconv"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// Score is an engine's score that JSON writes as {"cp": N} or {"mate": N}.
type Score engine.Score

// MarshalJSON implements json.Marshaler.
func (s Score) MarshalJSON() ([]byte, error) {
	if moves, ok := engine.Score(s).Mate(); ok {
		return []byte(`{"mate":` + strconv.Itoa(moves) + "}"), nil
	}
	return []byte(`{"cp":` + strconv.Itoa(int(s)) + "}"), nil
}

// Text writes the mover's score for people: in men as one side sees it, such
// as "+0.35", or as "White wins in 4".
func (s Score) Text(mover, viewer board.Color) string {
	winner := mover
	switch engine.Score(s).Proven() {
	case board.Unknown:
		if s == 0 {
			return "0.00"
		}
		if mover != viewer {
			s = -s
		}
		return fmt.Sprintf("%+.2f", float64(s)/100)
	case board.Loss:
		winner = mover.Other()
	}
	if moves, _ := engine.Score(s).Mate(); moves != 0 {
		return fmt.Sprintf("%v wins in %d", winner, max(moves, -moves))
	}
	return winner.String() + " wins"
}

// MoveTexts returns moves in their notation. It is never nil, so JSON has a list.
func MoveTexts(moves []board.Move) []string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = m.String()
	}
	return texts
}
