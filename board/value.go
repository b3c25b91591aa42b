package board

// Value is what a position is worth to the side to move, with best play.
type Value uint8

// The values. Among the known ones, a greater value is better for the mover.
const (
	Unknown Value = iota
	Loss
	Draw
	Win
)

// Opposite returns the same value as the other side sees it.
func (v Value) Opposite() Value {
	if v == Unknown {
		return Unknown
	}
	return Win + Loss - v
}

// String returns "win", "draw", "loss" or "unknown".
func (v Value) String() string {
	switch v {
	case Win:
		return "win"
	case Draw:
		return "draw"
	case Loss:
		return "loss"
	default:
		return "unknown"
	}
}
