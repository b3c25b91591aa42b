package tuning

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
)

// Estimate is a tuner's belief about the best constants, as real numbers.
type Estimate []dial

// dial is one field of Constants.
type dial struct{ value, step, least float64 }

// NewEstimate starts from c.
func NewEstimate(c Constants) Estimate {
	var e Estimate
	for field, value := range reflect.ValueOf(c).Fields() {
		d := dial{value: float64(value.Int())}
		if _, err := fmt.Sscanf(field.Tag.Get("tune"), "%g,%g", &d.step, &d.least); err != nil {
			panic(fmt.Sprintf("the tune tag of %s: %v", field.Name, err))
		}
		e = append(e, d)
	}
	return e
}

// Constants returns the estimate in whole numbers.
func (e Estimate) Constants() Constants {
	return e.build(func(i int) float64 { return math.Round(e[i].value) })
}

func (e Estimate) build(value func(i int) float64) (c Constants) {
	for i, d := range e {
		reflect.ValueOf(&c).Elem().Field(i).SetInt(int64(max(value(i), d.least)))
	}
	return c
}

// Probe is two sets of constants, a step to either side of an estimate.
type Probe struct {
	Plus, Minus Constants
	steps       []float64 // towards Plus
}

// Probe steps each constant in a random direction.
func (e Estimate) Probe(random *rand.Rand) Probe {
	centre, steps := make([]float64, len(e)), make([]float64, len(e))
	for i, d := range e {
		// Rounding at random keeps the mean, so that small constants can move too.
		centre[i], steps[i] = math.Floor(d.value+random.Float64()), d.step*float64(2*random.IntN(2)-1)
	}
	return Probe{
		Plus:  e.build(func(i int) float64 { return centre[i] + steps[i] }),
		Minus: e.build(func(i int) float64 { return centre[i] - steps[i] }),
		steps: steps,
	}
}

// Move shifts the estimate by a share of the probe's steps: towards Plus if it is positive.
func (e Estimate) Move(p Probe, share float64) {
	for i, step := range p.steps {
		e[i].value = max(e[i].value+share*step, e[i].least)
	}
}
