package search

import "math/bits"

// The search's constants, but for those in package tuning. Depths are in plies.
const (
	aspirationDepth  = 5   // the first iteration to start with a narrow window
	probCutDepth     = 5   // the shallowest node that a shallower search may cut off
	reductionDepth   = 3   // the shallowest node whose late moves are reduced
	unknownNodeDepth = 4   // the shallowest node that is reduced for having no move on record
	extensionDepth   = 4   // the shallowest node whose best move the solver extends
	borrowDepth      = 3   // the shallowest node at which one solver consults the other
	scepticalDepth   = 9   // the first iteration whose win the solver goes on to check,
	scepticalScore   = 110 // and the score that counts as one

	historyLimit = 16384
	historyDepth = 10 // beyond this a cut-off earns no more

	expectedMoves   = 22  // the moves over which a clock is spread
	hardMoveFactor  = 4   // the most that one move takes, in ordinary moves
	unstablePercent = 110 // of the optimum time, after which a new best move is played
	stabilityStep   = 10  // less for each iteration that it has held
	stablePercent   = 55  // down to this
	percentPerDrop  = 3   // more for each point that the score has fallen
	maxDrop         = 20  // up to this
	certainDepth    = 6   // enough for a score and a reply when there is no choice
	tableDepth      = 12  // enough to choose among moves that the tables rate alike
	proofSlack      = 10  // the iterations beyond a proof's length that look for a shorter one
)

// lateness holds log2(depth) * log2(move number), in 256ths.
var lateness = func() (table [64][16]int16) {
	for depth := 1; depth < len(table); depth++ {
		for number := 1; number < len(table[depth]); number++ {
			table[depth][number] = int16(log2(depth) * log2(number+1) >> 8)
		}
	}
	return table
}()

// log2 approximates the logarithm in 256ths. Floating point could round
// differently from one CPU to another, and the search must not.
func log2(n int) int {
	whole := bits.Len(uint(n)) - 1
	return whole<<8 + n<<8>>whole - 256
}
