package finding

import (
	"math"

	"github.com/kelso-checkers/kelso/engine"
)

const (
	smallestTable       = 16 << 10
	largestTable        = 64 << 20
	largestSolvingTable = 256 << 20 // a fortress must be held whole
	bytesPerNode        = 16        // one slot; fewer than half of the nodes are ever stored
	// Generous guesses, which turn a time or a depth into nodes.
	nodesPerSecond = 10e6
	nodesPerPly    = 2
	nodesAtNoDepth = 32
)

// HashBytes returns a table no larger than the search can fill. Each position
// starts with a clean one, and clearing 64 MiB takes as long as 50,000 nodes.
// What a search finds depends on the size, so front ends that agree share this rule.
func HashBytes(limits engine.Limits, solving bool) int {
	nodes, largest := math.Inf(1), float64(largestTable)
	if solving {
		largest = largestSolvingTable
	}
	if limits.Nodes > 0 {
		nodes = float64(limits.Nodes)
	}
	if limits.MoveTime > 0 {
		nodes = min(nodes, limits.MoveTime.Seconds()*nodesPerSecond)
	}
	if limits.Depth > 0 {
		nodes = min(nodes, nodesAtNoDepth*math.Pow(nodesPerPly, float64(limits.Depth)))
	}
	return int(min(max(nodes*bytesPerNode, smallestTable), largest))
}
