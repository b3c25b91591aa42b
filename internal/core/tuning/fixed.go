package tuning

// The constants that are the same in every search. Depths are in plies.
const (
	MaxDepth        = 120 // the last iteration
	StrideDepth     = 4   // the iteration after which a search for a time goes two plies deeper with each
	AspirationDepth = 5   // the first iteration to start with a narrow window
	ProbCutDepth    = 5   // the shallowest node that a shallower search may cut off
	ReductionDepth  = 3   // the shallowest node whose late moves are reduced
	FinishDepth     = 9   // the first iteration whose win the finisher takes over,
	FinishScore     = 110 // and the score that counts as one
	BorrowDepth     = 3   // the shallowest node at which one solver consults the other
	ExtensionDepth  = 4   // and at which it extends the best defence

	GuideDepth   = 4  // the shallowest node off its main line at which play consults the solvers
	GuideLead    = 40 // the solver's score from which play follows its moves,
	TrustedLead  = 90 // and from which it takes that score,
	TrustedDepth = 12 // on its main line only within this depth of the horizon
	SolverPly    = 2  // the plies of play that one of a solver's is worth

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
