package analysis

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// Verdict is what is proven for the side to move, as JSON and CSV give it. Each
// field is "win", "draw", "loss" or empty, and at most one is not empty.
type Verdict struct {
	Result  string `json:"result,omitempty"`
	AtLeast string `json:"at_least,omitempty"`
	AtMost  string `json:"at_most,omitempty"`
}

// VerdictOf returns what a search has proven about its position.
func VerdictOf(result engine.Result) Verdict {
	return Verdict{valueName(result.Proven), valueName(result.AtLeast), valueName(result.AtMost)}
}

// VerdictOfLine returns what is proven for a mover who chooses a line.
func VerdictOfLine(line engine.Line) Verdict {
	return Verdict{valueName(line.Proven), valueName(line.AtLeast), valueName(line.AtMost)}
}

func valueName(value board.Value) string {
	if value == board.Unknown {
		return ""
	}
	return value.String()
}

// Text returns the verdict as a phrase, such as "White has at least a draw". It
// is empty when nothing is proven.
func (v Verdict) Text(mover board.Color) string {
	switch {
	case v.Result == board.Win.String():
		return mover.String() + " wins"
	case v.Result == board.Loss.String():
		return mover.Other().String() + " wins"
	case v.Result != "":
		return "a draw with best play"
	case v.AtLeast != "":
		return mover.String() + " has at least a draw"
	case v.AtMost != "":
		return mover.Other().String() + " has at least a draw"
	}
	return ""
}
