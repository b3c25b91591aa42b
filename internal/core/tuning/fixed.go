package tuning

// The constants that are the same in every search. Depths are in plies.
const (
	StrideDepth       = 4   // the iteration after which a search for a time goes two plies deeper with each
	AspirationDepth   = 5   // the first iteration to start with a narrow window
	ProbCutDepth      = 5   // the shallowest node that a shallower search may cut off
	ReductionDepth    = 3   // the shallowest node whose late moves are reduced
	SplitDepth        = 4   // the shallowest node whose moves are offered to other threads
	ScepticalDepth    = 9   // the first iteration whose win the solver goes on to check,
	ScepticalScore    = 110 // and the score that counts as one
	CounterattackLead = 20  // how far behind the mover must be for the solver to attack for the opponent

	HistoryLimit = 16384
	HistoryDepth = 10 // beyond this a cut-off earns no more

	ExpectedMoves   = 22 // the moves over which a clock is spread
	HardMoveFactor  = 4  // the most that one move takes, in ordinary moves
	UnstablePercent = 96 // of the optimum time, after which a new best move is played
	StabilityStep   = 16 // less for each iteration that it has held
	StablePercent   = 48 // down to this
	PercentPerDrop  = 3  // more for each point that the score has fallen
	MaxDrop         = 20 // up to this
	CertainDepth    = 6  // enough for a score and a reply when there is no choice
	TableDepth      = 12 // enough to choose among moves that the tables rate alike
	ProofSlack      = 10 // the iterations beyond a proof's length that look for a shorter one
)
