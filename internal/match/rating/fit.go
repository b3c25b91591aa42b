package rating

import (
	"math"
	"slices"
)

// eloPerUnit turns the logarithm of the odds of winning into Elo.
const eloPerUnit = 400 / math.Ln10

// scale is the fit of players who are all a finite distance apart.
type scale struct {
	meetings []Meeting
	elo      []float64
	// response[i][j] is how far the i-th rating moves for a point more to the j-th player.
	response [][]float64
}

// fitScale finds by Newton's method the ratings under which each player's
// expected points are those that it scored.
func fitScale(players int, meetings []Meeting) scale {
	const mostSteps, longestStep, settled = 200, 200, 1e-7
	s := scale{meetings: meetings, elo: make([]float64, players)}
	for range mostSteps {
		surplus := s.linearise()
		step, longest := make([]float64, players), 0.0
		for i := range step {
			step[i] = dot(s.response[i], surplus)
			longest = max(longest, math.Abs(step[i]))
		}
		if longest < settled {
			break
		}
		for i := range step {
			s.elo[i] += step[i] * min(1, longestStep/longest)
		}
	}
	return s
}

func (s *scale) expected(m Meeting) float64 {
	return toScore(s.elo[m.Players[0]] - s.elo[m.Players[1]])
}

// linearise sets the response at the present ratings, and returns each player's points above expectation.
func (s *scale) linearise() (surplus []float64) {
	players := len(s.elo)
	surplus = make([]float64, players)
	slope := make([][]float64, players)
	for i := range slope {
		// Results fix only differences. This constant holds the average still, and changes none of them.
		slope[i] = slices.Repeat([]float64{1 / eloPerUnit}, players)
	}
	for _, m := range s.meetings {
		games, points := m.totals()
		first, second, share := m.Players[0], m.Players[1], s.expected(m)
		surplus[first] += points - games*share
		surplus[second] -= points - games*share
		weight := games * share * (1 - share) / eloPerUnit
		slope[first][first] += weight
		slope[second][second] += weight
		slope[first][second] -= weight
		slope[second][first] -= weight
	}
	s.response = invert(slope)
	return surplus
}

// relativeTo returns each rating less a weighted average of all. Its variance
// is the scatter of the points in each meeting, carried through the response.
func (s *scale) relativeTo(origin []float64) []Interval {
	scatter, varies := s.scatter()
	originResponse := make([]float64, len(origin))
	for j := range origin {
		originResponse[j] = dot(origin, s.response[j]) // the matrix is symmetric
	}
	intervals := make([]Interval, len(origin))
	for i := range intervals {
		variance := 0.0
		for k, m := range s.meetings {
			first, second := m.Players[0], m.Players[1]
			shift := s.response[i][first] - originResponse[first] - s.response[i][second] + originResponse[second]
			variance += shift * shift * scatter[k]
		}
		intervals[i] = Interval{s.elo[i] - dot(origin, s.elo), z95 * math.Sqrt(variance) * s.widening()}
		if origin[i] == 1 {
			intervals[i].Margin = 0
		} else if !varies[i] || intervals[i].Margin < 1e-3 {
			intervals[i].Margin = math.NaN()
		}
	}
	return intervals
}

// scatter returns each meeting's squared errors, and whose results have any.
// They are measured pair by pair, since the model's own variance would know
// neither of draws nor that the games of a pair share an opening.
func (s *scale) scatter() (scatter []float64, varies []bool) {
	scatter, varies = make([]float64, len(s.meetings)), make([]bool, len(s.elo))
	for k, m := range s.meetings {
		share := s.expected(m)
		m.trials(func(count, games, points float64) {
			scatter[k] += count * (points - games*share) * (points - games*share)
		})
		if scatter[k] > 1e-6 {
			varies[m.Players[0]], varies[m.Players[1]] = true, true
		}
	}
	return scatter, varies
}

// widening corrects the margins for few games. For one meeting of pairs it makes
// them those of [Pairs.Estimate]; otherwise it allows for the scatter that the
// fitted ratings have absorbed.
func (s *scale) widening() float64 {
	if len(s.meetings) == 1 && s.meetings[0].Singles == [3]int{} {
		return s.meetings[0].Pairs.curvature()
	}
	trials := 0.0
	for _, m := range s.meetings {
		m.trials(func(count, _, _ float64) { trials += count })
	}
	return math.Sqrt(trials / (trials - float64(len(s.elo)-1)))
}

// curvature returns the ratio of the Elo's margin to the one that its slope at the mean would give.
func (p Pairs) curvature() float64 {
	mean, deviation := p.distribution().moments()
	linear := z95 * deviation / math.Sqrt(float64(p.Count())) * eloPerUnit / (mean * (1 - mean))
	return p.Estimate().Elo.Margin / linear
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// invert is Gauss-Jordan elimination in place. A positive definite matrix needs no choice of pivots.
func invert(matrix [][]float64) [][]float64 {
	for k, pivotRow := range matrix {
		pivot := pivotRow[k]
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] /= pivot
		}
		for i, row := range matrix {
			if factor := row[k]; i != k {
				row[k] = 0
				for j := range row {
					row[j] -= factor * pivotRow[j]
				}
			}
		}
	}
	return matrix
}
