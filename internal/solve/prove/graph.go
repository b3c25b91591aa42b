package prove

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/kelso-checkers/kelso/board"
)

// id is a node's place in the graph.
type id int32

const (
	none id = iota
	// Two nodes stand for all the positions that were settled at sight.
	heldLeaf
	lostLeaf
)

// danger grades how bad a score White can force from a position. Its two ends
// are facts; the grades between only guide the work.
type danger uint8

const (
	held danger = 0
	safe danger = 1
	lost danger = math.MaxUint8
)

type node struct {
	position board.Position
	// Its edges are count from first on: Black's one chosen move, or all of
	// White's that are not held. First is 0 until the node is opened.
	first int32
	// arrivals is the head of the list of edges that lead here.
	arrivals int32
	// via is the parent through which the plan reaches the node, or none if it does not.
	via    id
	score  int16
	count  uint8
	danger danger
}

func (n *node) opened() bool  { return n.first != 0 }
func (n *node) settled() bool { return n.danger == held || n.danger == lost }

type edge struct {
	from, to    id
	nextArrival int32
}

const (
	edgesPerNode = 3
	slotsPerNode = 2
	// nodeBytes allows for a place in each of the lists of work besides.
	nodeBytes = int(unsafe.Sizeof(node{}) + edgesPerNode*unsafe.Sizeof(edge{}) + (slotsPerNode+3)*unsafe.Sizeof(none))
	// headroom is more nodes or edges than one position can add.
	headroom = math.MaxUint8
)

// graph holds positions in full, not by a hash, and loses none: a fortress
// with one position missing is no fortress.
type graph struct {
	bytes int
	nodes []node
	edges []edge
	slots []id // open addressing
}

// provide takes the memory when it is first needed.
func (g *graph) provide() {
	if g.slots == nil {
		most := min(g.bytes/nodeBytes, math.MaxInt32/edgesPerNode/2) + headroom
		g.nodes, g.edges, g.slots = make([]node, 0, most), make([]edge, 0, edgesPerNode*most), make([]id, slotsPerNode*most)
	}
	if len(g.nodes) == 0 {
		g.nodes = append(g.nodes, node{}, node{danger: held}, node{danger: lost})
		g.edges = append(g.edges, edge{})
	}
}

func (g *graph) clear() {
	if len(g.nodes) > 0 {
		clear(g.slots)
	}
	g.nodes, g.edges = g.nodes[:0], g.edges[:0]
}

func (g *graph) full() bool {
	return cap(g.nodes)-len(g.nodes) < headroom || cap(g.edges)-len(g.edges) < headroom
}

// slot returns where the id of p is, or belongs.
func (g *graph) slot(p board.Position) *id {
	at, _ := bits.Mul64(p.Hash(), uint64(len(g.slots)))
	for g.slots[at] != none && g.nodes[g.slots[at]].position != p {
		if at++; at == uint64(len(g.slots)) {
			at = 0
		}
	}
	return &g.slots[at]
}

func (g *graph) edgesOf(n *node) []edge { return g.edges[n.first:][:n.count] }

// open gives a node a new, empty list of edges.
func (g *graph) open(n *node) { n.first, n.count = int32(len(g.edges)), 0 }

// link adds an edge to the node that was opened last.
func (g *graph) link(from, to id) {
	g.edges = append(g.edges, edge{from, to, g.nodes[to].arrivals})
	g.nodes[to].arrivals = int32(len(g.edges) - 1)
	g.nodes[from].count++
}

// appendParents adds the nodes of the plan that have an edge to i.
func (g *graph) appendParents(list []id, i id) []id {
	for e := g.nodes[i].arrivals; e != 0; e = g.edges[e].nextArrival {
		// An edge before a node's first is a choice that Black has given up.
		if from := g.edges[e].from; g.nodes[from].via != none && e >= g.nodes[from].first {
			list = append(list, from)
		}
	}
	return list
}

// closure returns the positions that the edges reach from root and that are
// not yet held. If it is closed, Black can stay among these and the held ones
// for ever. This check is all that a fortress rests on.
func (g *graph) closure(root id) (members []id, closed bool) {
	seen := make([]bool, len(g.nodes))
	members, seen[root] = []id{root}, true
	for i := 0; i < len(members); i++ {
		n := &g.nodes[members[i]]
		if !n.opened() || n.danger == lost || n.position.Turn() == board.Black && n.count == 0 {
			return nil, false
		}
		for _, e := range g.edgesOf(n) {
			if !seen[e.to] && g.nodes[e.to].danger != held {
				members, seen[e.to] = append(members, e.to), true
			}
		}
	}
	return members, true
}
