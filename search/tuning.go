package search

import "math/bits"

// The search's tuned constants. Scores are in hundredths of a man, depths in plies.
const (
	aspirationDepth  = 5  // the first iteration to start with a narrow window
	aspirationWindow = 7  // its half-width, doubled at each failure
	futilityDepth    = 8  // the deepest node that a static score may cut off
	futilityMargin   = 11 // the lead over beta that it needs, per ply

	probCutDepth     = 5  // the shallowest node that a shallower search may cut off
	probCutReduction = 4  // how much shallower that search is
	probCutMargin    = 10 // the lead over beta that it needs

	reductionDepth             = 3       // the shallowest node whose late moves are reduced
	reductionBase              = 128     // in 256ths of a ply
	reductionSlope             = 110     // 256ths for each unit of log2(depth) * log2(move number)
	reductionHistory           = 8192    // the history score that is worth one ply
	reductionShortfall         = 15      // 256ths for each point of static score below alpha
	minShortfall, maxShortfall = -16, 32 // the range in which that counts
	unknownNodeDepth           = 4       // the shallowest node that is reduced for having no move on record

	threatMargin    = 32   // how near the window a score must be for a threat to be answered
	offerPenalty    = 8000 // in history score
	historyLimit    = 16384
	historyBonus    = 160 // per ply of depth
	historyMaxBonus = 1600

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

// reductions holds the late-move reduction, in 256ths of a ply, by depth and move number.
var reductions = func() (table [64][16]int16) {
	for depth := 1; depth < len(table); depth++ {
		for number := 1; number < len(table[depth]); number++ {
			table[depth][number] = int16(reductionBase + reductionSlope*log2(depth)*log2(number+1)>>16)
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
