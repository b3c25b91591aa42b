package solve

import (
	"cmp"
	"fmt"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/search"
)

// Bounds is what is proven for one side, as JSON and CSV give it. At most one
// field is set, so the zero value proves nothing.
type Bounds struct {
	Result  Value `json:"result,omitempty"`
	AtLeast Value `json:"at_least,omitempty"`
	AtMost  Value `json:"at_most,omitempty"`
}

// Between returns the bounds from low to high, both included.
func Between(low, high board.Value) (b Bounds) {
	switch {
	case low == high:
		b.Result = Value(low)
	case low == board.Draw:
		b.AtLeast = Value(low)
	case high == board.Draw:
		b.AtMost = Value(high)
	}
	return b
}

// BoundsOf returns what a search has proven for the side to move.
func BoundsOf(r search.Result) Bounds {
	return Bounds{Value(r.Proven), Value(r.AtLeast), Value(r.AtMost)}
}

// BoundsOfLine returns what is proven for a mover who chooses a line.
func BoundsOfLine(l search.Line) Bounds {
	return Bounds{Value(l.Proven), Value(l.AtLeast), Value(l.AtMost)}
}

func (b Bounds) values() (proven, atLeast, atMost board.Value) {
	return b.Exact(), board.Value(b.AtLeast), board.Value(b.AtMost)
}

// Exact returns the value if all of it is proven, or else Unknown.
func (b Bounds) Exact() board.Value { return board.Value(b.Result) }

// Low returns the least that the side gets.
func (b Bounds) Low() board.Value { return cmp.Or(b.Exact(), board.Value(b.AtLeast), board.Loss) }

// High returns the most that the side gets.
func (b Bounds) High() board.Value { return cmp.Or(b.Exact(), board.Value(b.AtMost), board.Win) }

// Excludes reports whether the side is proven not to get value.
func (b Bounds) Excludes(value board.Value) bool { return value < b.Low() || value > b.High() }

// Opposite returns the same bounds as the other side sees them.
func (b Bounds) Opposite() Bounds { return Between(b.High().Opposite(), b.Low().Opposite()) }

// And joins two proofs about the same thing.
func (b Bounds) And(other Bounds) Bounds {
	return Between(max(b.Low(), other.Low()), min(b.High(), other.High()))
}

// Or returns the bounds for a side that may choose either.
func (b Bounds) Or(other Bounds) Bounds {
	return Between(max(b.Low(), other.Low()), max(b.High(), other.High()))
}

// Text returns a phrase such as "White has at least a draw", or "" if nothing is proven.
func (b Bounds) Text(side board.Color) string {
	if b.High() < board.Win && b.Low() == board.Loss {
		b, side = b.Opposite(), side.Other()
	}
	switch {
	case b.Exact() == board.Win:
		return side.String() + " wins"
	case b.Exact() == board.Draw:
		return "a draw with best play"
	case b.Low() == board.Draw:
		return side.String() + " has at least a draw"
	}
	return ""
}

// Value is a [board.Value] that is written as its name, and as nothing if it is unknown.
type Value board.Value

func (v Value) String() string {
	if board.Value(v) == board.Unknown {
		return ""
	}
	return board.Value(v).String()
}

// MarshalText returns the name.
func (v Value) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a name.
func (v *Value) UnmarshalText(name []byte) error {
	for *v = 0; v.String() != string(name); *v++ {
		if board.Value(*v) == board.Win {
			return fmt.Errorf("%q is not win, draw or loss", name)
		}
	}
	return nil
}
