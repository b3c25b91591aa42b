// Package rating turns the results of game pairs into a difference in strength,
// its margin of error, a sequential test, and a rating list.
//
// The two games of a pair share an opening with the colours exchanged, so they
// are far from independent: a lopsided opening gives a win to each side. The
// pair is therefore the unit of every calculation.
package rating

import "math"

const (
	// z95 is the half-width of a 95% interval, in standard deviations.
	z95 = 1.959964
	// normalisedScale makes normalised Elo agree with logistic Elo for a small
	// difference in a game without draws.
	normalisedScale = 800 / math.Ln10
)

// Pairs counts game pairs by one player's half-points in them: from two losses
// at index 0 to two wins at index 4.
type Pairs [5]int

// Count returns the number of pairs.
func (p Pairs) Count() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// Interval is an estimate with the half-width of its 95% confidence interval.
// Either is infinite or NaN where the results do not determine it.
type Interval struct{ Value, Margin float64 }

// Estimate is what a set of pairs says about a player's lead.
type Estimate struct {
	Elo        Interval
	Normalised Interval
	// Superiority is the likelihood, from 0 to 1, that the player is the stronger.
	Superiority float64
}

// Estimate returns the lead of the player whose points p counts.
func (p Pairs) Estimate() Estimate {
	mean, deviation := p.distribution().moments()
	standardError := deviation / math.Sqrt(float64(p.Count()))
	margin := z95 * standardError
	perGame := math.Sqrt2 * deviation
	return Estimate{
		Elo:         Interval{fromScore(mean), (fromScore(mean+margin) - fromScore(mean-margin)) / 2},
		Normalised:  Interval{normalisedScale * (mean - 0.5) / perGame, normalisedScale * margin / perGame},
		Superiority: (1 + math.Erf((mean-0.5)/(math.Sqrt2*standardError))) / 2,
	}
}

func (p Pairs) distribution() distribution {
	var counts distribution
	for i, n := range p {
		counts[i] = float64(n)
	}
	return counts.scaledToOne()
}

func fromScore(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

func toScore(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// distribution gives a weight to each of the five results of a pair.
type distribution [5]float64

// pairScore returns the share of the points that the i-th result earns.
func pairScore(i int) float64 { return float64(i) / 4 }

func (d distribution) scaledToOne() distribution {
	total := d[0] + d[1] + d[2] + d[3] + d[4]
	for i := range d {
		d[i] /= total
	}
	return d
}

func (d distribution) moments() (mean, deviation float64) {
	for i, weight := range d {
		mean += weight * pairScore(i)
	}
	variance := 0.0
	for i, weight := range d {
		variance += weight * (pairScore(i) - mean) * (pairScore(i) - mean)
	}
	return mean, math.Sqrt(variance)
}
