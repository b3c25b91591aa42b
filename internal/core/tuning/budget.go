package tuning

import "time"

// Budget returns the time to spend on an ordinary move, and the most to spend on a hard one.
func Budget(remaining, increment time.Duration, movesToGo int) (optimum, maximum time.Duration) {
	const longest = 1000 * time.Hour // keeps the arithmetic from overflowing
	remaining, increment = min(max(remaining, 0), longest), min(max(increment, 0), longest)
	moves := time.Duration(ExpectedMoves)
	if movesToGo > 0 {
		moves = min(time.Duration(movesToGo), moves)
	}
	optimum = (remaining + increment*(moves-1)) / moves
	// Part of the clock is always left, against a pause that the search cannot see.
	maximum = min(optimum*HardMoveFactor, remaining/2)
	if moves == 1 {
		maximum = remaining * 4 / 5
	}
	return min(optimum, maximum), maximum
}
