// Package tuning holds the search's constants that "train tune" and
// "train tune-solver" tune together. They are values, so that one process can compare two sets.
package tuning

// Set is the constants that a Searcher is given.
type Set struct {
	Play    Constants
	Solvers []Solver
	// Finisher takes over from any solver that seems to have a win.
	Finisher Solver
}

// Default returns the tuned set.
func Default() Set {
	return Set{Play: Tuned(), Solvers: []Solver{Wide(), Deep()}, Finisher: Finisher()}
}

// never is a lead that no static score reaches, and a depth that no search does.
const never = 1 << 15

// Constants are in hundredths of a man for scores, and in 256ths of a ply for
// reductions. Each tag is the step by which the tuner probes, and the least value.
type Constants struct {
	AspirationWindow int `tune:"3,2"` // the half-width of an iteration's first window

	FutilityBase   int `tune:"5,0"`     // the lead over beta with which a static score cuts off,
	FutilityMargin int `tune:"3,1"`     // and more for each ply
	FutilityDepth  int `tune:"2,1"`     // the deepest node that it may cut off
	ProbCutMargin  int `tune:"4,1"`     // the lead over beta with which a shallower search cuts off
	ProbCutLead    int `tune:"6,-50"`   // the static lead with which that is tried
	ProbCutPlies   int `tune:"250,256"` // how much shallower it is,
	ProbCutSlope   int `tune:"20,0"`    // and more for each ply
	GiveUpMargin   int `tune:"4,0"`     // the shortfall from alpha with which that search fails low, or 0 for never
	GiveUpLead     int `tune:"6,-50"`   // the static shortfall with which that is tried
	MarginGrowth   int `tune:"5,0"`     // these margins grow by this many 1024ths for each point of beta
	ThreatMargin   int `tune:"12,0"`    // how near the window a score must be for a threat to be answered

	// Only a solver has slack.
	SlackAbove int `tune:"18,0"` // 8192ths of the depth that a recorded score may lack, for each point above beta
	SlackBelow int `tune:"18,0"` // and for each point below

	UnknownNodeDepth int `tune:"1,2"` // the shallowest node that is reduced for having no move on record

	ReductionBase      int `tune:"60,-512"`
	ReductionSlope     int `tune:"25,0"`     // for each unit of log2(depth) * log2(move number)
	ReductionPerPly    int `tune:"12,-60"`   // more for each ply of depth
	ReductionHistory   int `tune:"100,0"`    // less for each 8192 of history score
	ReductionPrincipal int `tune:"120,-768"` // less where an exact score is wanted
	ReductionOffer     int `tune:"120,-768"` // more for a move that offers a piece
	ReductionThreat    int `tune:"180,-768"` // more for any other that threatens one
	ReductionDefence   int `tune:"200,-768"` // more when the mover is threatened
	ReductionKingStep  int `tune:"80,-768"`  // more for a king's step
	ReductionShortfall int `tune:"5,0"`      // more for each point of static score below alpha,
	MaxShortfall       int `tune:"10,0"`     // up to this many,
	MaxSurplus         int `tune:"8,0"`      // and less for each point above, up to this many

	OfferPenalty   int `tune:"3000,0"` // the history score that a step loses by offering a piece
	HistoryBonus   int `tune:"60,10"`  // for each ply of depth, to a move that cuts off
	HistoryPenalty int `tune:"60,10"`  // and to each that was tried before it
}

// Tuned returns the constants with which Kelso plays.
func Tuned() Constants {
	return Constants{
		AspirationWindow:   4,
		FutilityBase:       9,
		FutilityMargin:     16,
		FutilityDepth:      9,
		ProbCutMargin:      9,
		ProbCutLead:        19,
		ProbCutPlies:       973,
		ProbCutSlope:       1,
		GiveUpMargin:       9,
		GiveUpLead:         22,
		MarginGrowth:       10,
		ThreatMargin:       2,
		UnknownNodeDepth:   5,
		ReductionBase:      272,
		ReductionSlope:     103,
		ReductionPerPly:    -7,
		ReductionHistory:   226,
		ReductionPrincipal: 10,
		ReductionOffer:     123,
		ReductionThreat:    -86,
		ReductionDefence:   -37,
		ReductionKingStep:  38,
		ReductionShortfall: 29,
		MaxShortfall:       33,
		MaxSurplus:         33,
		OfferPenalty:       8823,
		HistoryBonus:       180,
		HistoryPenalty:     270,
	}
}

// Varied returns the constants for one of several threads, counted from 0. Some
// reduce more than the first, and so run ahead, and some less.
func (c Constants) Varied(thread int) Constants {
	const step = 48
	if c.ReductionSlope > 0 { // or it reduces nothing
		c.ReductionBase += step * [...]int{0, 1, -1, 2, -2}[thread%5]
	}
	return c
}

// Exhaustive returns constants that prune nothing and reduce nothing.
func Exhaustive() Constants {
	play := Tuned()
	return Constants{
		AspirationWindow: play.AspirationWindow, ProbCutLead: never, UnknownNodeDepth: never,
		OfferPenalty: play.OfferPenalty, HistoryBonus: play.HistoryBonus, HistoryPenalty: play.HistoryPenalty,
	}
}
