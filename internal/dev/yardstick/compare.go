package yardstick

import (
	"fmt"
	"math"

	"github.com/kelso-checkers/kelso/board"
)

// leastShare of the limit is the least that any answer counts as. Sooner than that, it is luck.
const leastShare = 0.01

// Summary counts the outcomes of one run.
type Summary struct {
	Cases, Right, Proven, Contradictions int
	// Effort is the geometric mean.
	Effort float64
}

func (o Outcome) logEffort() float64 { return math.Log(max(o.Effort, leastShare*o.Limit)) }

// Summarise adds up a run.
func Summarise(outcomes []Outcome) (s Summary) {
	count := func(counter *int, condition bool) {
		if condition {
			*counter++
		}
	}
	for _, o := range outcomes {
		count(&s.Right, o.Right)
		count(&s.Proven, o.Exact() != board.Unknown && !o.Contradicts)
		count(&s.Contradictions, o.Contradicts)
		s.Effort += o.logEffort() / float64(len(outcomes))
	}
	s.Cases, s.Effort = len(outcomes), math.Exp(s.Effort)
	return s
}

func (s Summary) String() string {
	return fmt.Sprintf("%d cases: %d right, %d proven, %d proven otherwise; mean effort %.0f", s.Cases, s.Right, s.Proven, s.Contradictions, s.Effort)
}

// Comparison is how many times as soon one run had its answers as another, with a 95% margin.
type Comparison struct {
	Cases            int
	Times, Low, High float64
}

// judgedBeside puts an outcome on the scale of one with another limit, so that
// the lower limit earns nothing by failing sooner, or by its lower floor.
func (o Outcome) judgedBeside(other Outcome) Outcome {
	if !o.Right {
		o.Effort = max(o.Limit, other.Limit)
	}
	o.Limit = min(o.Limit, other.Limit)
	return o
}

// Compare pairs the outcomes by position. It leaves out a case that neither run
// got right, or that both had at once, since that says nothing of either.
func Compare(base, other []Outcome) Comparison {
	baseOf := map[board.Position]Outcome{}
	for _, o := range base {
		baseOf[o.Position] = o
	}
	var count, sum, squares float64
	for _, o := range other {
		b, found := baseOf[o.Position]
		b, o = b.judgedBeside(o), o.judgedBeside(b)
		if found && (o.Right || b.Right) && (o.Effort > leastShare*o.Limit || b.Effort > leastShare*b.Limit) {
			gain := b.logEffort() - o.logEffort()
			count, sum, squares = count+1, sum+gain, squares+gain*gain
		}
	}
	mean := sum / count
	margin := 1.96 * math.Sqrt(max(squares/count-mean*mean, 0)/(count-1))
	return Comparison{int(count), math.Exp(mean), math.Exp(mean - margin), math.Exp(mean + margin)}
}

func (c Comparison) String() string {
	if c.Cases < 2 {
		return "too few cases tell them apart"
	}
	return fmt.Sprintf("%.2f times as soon (%.2f to %.2f), over %d cases", c.Times, c.Low, c.High, c.Cases)
}
