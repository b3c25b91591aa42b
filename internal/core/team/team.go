// Package team is the seam between the searches of one position and whoever
// shares out their nodes and threads.
package team

import "github.com/kelso-checkers/kelso/board"

// Pause is called now and then with the work done since the last call, and may
// run other work before it returns. It gives the most nodes that may pass
// before the next call, or 0 to stop.
type Pause func(nodes, tableHits uint64) (allowed uint64)

// Role is one search's part in the work. The zero value searches alone, in the style of play.
type Role struct {
	// Solver numbers a solver from 1, which looks for a win for Attacker.
	Solver   int
	Attacker board.Color
	// Copy counts from 0 the searches in the same style. Each prunes a little
	// differently, so that they fill their table with different parts of the tree.
	Copy int
	// Aside means that another search gives the answer, so this one may stop at any node.
	Aside bool

	Pause Pause
	// Guided reports whether there are solvers' records to consult.
	Guided func() bool
	// Loss returns the score of a first move that is proven to lose while another is not, or else 0.
	Loss func(board.Move) int
}
