package rating

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

// SPRT is a sequential probability ratio test between the hypotheses that a
// player leads by Elo0 (H0) and by Elo1 (H1).
type SPRT struct {
	Elo0, Elo1 float64
	// Alpha is the chance of accepting H1 when H0 is true, and Beta the reverse.
	Alpha, Beta float64
	// Normalised says that the hypotheses are in normalised, not logistic, Elo.
	Normalised bool
}

// Verdict is the state of a test.
type Verdict string

// The verdicts.
const (
	Undecided Verdict = "undecided"
	AcceptH0  Verdict = "H0"
	AcceptH1  Verdict = "H1"
)

// ParseSPRT reads "ELO0,ELO1" or "ELO0,ELO1,ALPHA,BETA". The error rates are
// 0.05 unless they are given.
func ParseSPRT(text string) (SPRT, error) {
	sprt := SPRT{Alpha: 0.05, Beta: 0.05}
	fields, words := []*float64{&sprt.Elo0, &sprt.Elo1, &sprt.Alpha, &sprt.Beta}, strings.Split(text, ",")
	malformed := errors.New("it must be ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,5")
	if len(words) != 2 && len(words) != 4 {
		return SPRT{}, malformed
	}
	for i, word := range words {
		var err error
		if *fields[i], err = strconv.ParseFloat(strings.TrimSpace(word), 64); err != nil {
			return SPRT{}, malformed
		}
	}
	return sprt, sprt.validate()
}

func (s SPRT) validate() error {
	switch {
	case !(s.Elo0 < s.Elo1):
		return errors.New("ELO0 must be less than ELO1")
	case s.Elo0 < -300 || s.Elo1 > 300:
		return errors.New("ELO0 and ELO1 must lie between -300 and 300")
	case !(s.Alpha > 0 && s.Alpha < 0.5 && s.Beta > 0 && s.Beta < 0.5):
		return errors.New("ALPHA and BETA must lie between 0 and 0.5")
	}
	return nil
}

// Bounds returns the log-likelihood ratios at which the test stops.
func (s SPRT) Bounds() (lower, upper float64) {
	return math.Log(s.Beta / (1 - s.Alpha)), math.Log((1 - s.Beta) / s.Alpha)
}

// Verdict applies the bounds to the pairs.
func (s SPRT) Verdict(pairs Pairs) Verdict {
	lower, upper := s.Bounds()
	switch ratio := s.LLR(pairs); {
	case ratio >= upper:
		return AcceptH1
	case ratio <= lower:
		return AcceptH0
	}
	return Undecided
}

// LLR returns the log-likelihood ratio of H1 to H0.
func (s SPRT) LLR(pairs Pairs) float64 {
	if pairs.Count() == 0 {
		return 0
	}
	counts, evidence := s.weigh(pairs)
	return dot(counts[:], evidence[:])
}

// weigh returns the counts, and what each result of a pair adds to the ratio. A
// hypothesis fixes only one statistic, so each stands for the likeliest
// distribution that satisfies it.
func (s SPRT) weigh(pairs Pairs) (counts distribution, evidence [5]float64) {
	// A result that has not occurred yet must stay possible.
	for i, n := range pairs {
		counts[i] = max(float64(n), 0.001)
	}
	fit := fitLogistic
	if s.Normalised {
		fit = fitNormalised
	}
	observed := counts.scaledToOne()
	h0, h1 := fit(observed, s.Elo0), fit(observed, s.Elo1)
	for i := range evidence {
		evidence[i] = math.Log(h1[i] / h0[i])
	}
	return counts, evidence
}

// GamesNeeded returns how many more games the test takes on average, if the
// results go on as they have been. It is NaN while there are too few to tell.
func (s SPRT) GamesNeeded(pairs Pairs) float64 {
	const fewestPairs = 10
	if s.Verdict(pairs) != Undecided {
		return 0
	} else if pairs.Count() < fewestPairs {
		return math.NaN()
	}
	counts, evidence := s.weigh(pairs)
	shares := counts.scaledToOne()
	drift, variance := dot(shares[:], evidence[:]), 0.0
	for i, share := range shares {
		variance += share * (evidence[i] - drift) * (evidence[i] - drift)
	}
	lower, upper := s.Bounds()
	ratio := dot(counts[:], evidence[:])
	return 2 * math.Ceil(stepsToEscape(ratio-lower, upper-ratio, drift, variance))
}

// stepsToEscape is Wald's mean length of a random walk between two bounds, which lie so far below and above it.
func stepsToEscape(below, above, drift, variance float64) float64 {
	if drift < 0 {
		below, above, drift = above, below, -drift
	}
	pull := 2 * drift / variance
	if pull*(below+above) < 1e-6 {
		return below * above / variance
	}
	endsAbove := math.Expm1(-pull*below) / math.Expm1(-pull*(below+above))
	return (endsAbove*above - (1-endsAbove)*below) / drift
}

func fitLogistic(observed distribution, elo float64) distribution {
	var excess [5]float64
	for i := range excess {
		excess[i] = pairScore(i) - toScore(elo)
	}
	return nearest(observed, excess)
}

// fitNormalised has a constraint that involves the answer's own deviation, so
// it refits with the constraint linearised about the previous answer.
func fitNormalised(observed distribution, elo float64) distribution {
	target := math.Sqrt2 * elo / normalisedScale
	fitted := distribution{1, 1, 1, 1, 1}.scaledToOne()
	for range 10 {
		mean, deviation := fitted.moments()
		var excess [5]float64
		for i := range excess {
			z := (pairScore(i) - mean) / deviation
			excess[i] = pairScore(i) - 0.5 - target*deviation*(1+z*z)/2
		}
		if slices.Min(excess[:]) >= 0 || slices.Max(excess[:]) <= 0 {
			break
		}
		fitted = nearest(observed, excess)
	}
	return fitted
}

// nearest returns the likeliest distribution under which excess averages zero.
// That average falls steadily as the Lagrange multiplier rises, so bisection
// finds it.
func nearest(observed distribution, excess [5]float64) (fitted distribution) {
	low, high := -1/slices.Max(excess[:]), -1/slices.Min(excess[:])
	for range 64 {
		multiplier, average := (low+high)/2, 0.0
		for i := range fitted {
			fitted[i] = observed[i] / (1 + multiplier*excess[i])
			average += fitted[i] * excess[i]
		}
		if average > 0 {
			low = multiplier
		} else {
			high = multiplier
		}
	}
	return fitted
}
