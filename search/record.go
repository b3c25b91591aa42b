package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/tt"
)

// bound says on which side of a stored score the true one may lie.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// record is a node's result as the transposition table keeps it. From bit 0:
// score (16 bits), static score (14), move (7), bound (2), quiet plies (7),
// whether it rests on a draw by rule (1); then, from bit 48, the depth. The
// zero record says nothing.
type record uint64

const (
	evalShift, moveShift, boundShift, quietShift, depthShift = 16, 30, 37, 39, 48

	ruleBound record = 1 << 46
	noEval    Score  = -1 << 13
	noMove           = -1

	// quietTolerance is how far two 40-move counts may differ and share a score.
	quietTolerance = 8
)

func (r record) score(ply int) Score { return Score(int16(r)).nearer(-ply) }
func (r record) eval() Score         { return Score(r>>evalShift&0x3FFF) + noEval }
func (r record) bound() bound        { return bound(r >> boundShift & 3) }
func (r record) quiet() int          { return int(r >> quietShift & 0x7F) }
func (r record) depth() int          { return int(r >> depthShift) }

// withoutBound returns a record that has a move to try, and settles nothing.
func (r record) withoutBound() record { return r &^ (record(exact) << boundShift) }

// move returns a place in the list of legal moves, or noMove. A place can
// never stand for an illegal move, whatever happened to the entry.
func (r record) move() int { return int(r>>moveShift&0x7F) - 1 }

// tableKey returns the key of the frame's record. The salt sets apart records
// that would not hold in every search: see [style] and [historySalt].
func (f *frame) tableKey() uint64 { return f.key ^ f.salt }

// recall returns what the table knows about a frame. If the score came by a
// path that makes it unsafe here, the record keeps its move and has no bound.
func (w *worker) recall(f *frame) record { return w.recallAt(f, f.tableKey()) }

func (w *worker) recallAt(f *frame, key uint64) record {
	entry, found := w.table.Probe(key)
	if !found {
		return 0
	}
	r := record(entry.Data) | record(entry.Depth)<<depthShift
	if f.eval == noEval {
		f.eval = r.eval()
	}
	// A draw by rule in an earlier search came of another history. Trusting it
	// could turn a won game into a draw.
	if r&ruleBound != 0 && entry.Stale || f.quiet != r.quiet() && !r.holdsAt(f.quiet) {
		return r.withoutBound()
	}
	return r
}

// holdsAt reports whether the score also stands with another 40-move count.
func (r record) holdsAt(quiet int) bool {
	if score := r.score(0); score.isDecisive() {
		return quiet < r.quiet() || quiet+score.plies() <= board.QuietLimit
	}
	later, sooner := max(quiet, r.quiet()), min(quiet, r.quiet())
	return later-sooner <= quietTolerance && later+2*r.depth() < board.QuietLimit
}

// settles reports whether the record answers a search with a null window at beta.
func (r record) settles(ply, depth int, beta Score) bool {
	score := r.score(ply)
	if score >= beta {
		return r.bound()&atLeast != 0 && (r.depth() >= depth || score >= decisive)
	}
	return r.bound()&atMost != 0 && (r.depth() >= depth || score <= -decisive)
}

// remember stores a node's result, unless a much deeper one is already there.
func (w *worker) remember(n *node, score Score, kind bound, move int) {
	if kind != exact && n.known.bound() != 0 && n.known.depth() > n.depth+3 && !score.isDecisive() {
		return
	}
	f := &w.stack[n.ply]
	r := record(uint16(score.nearer(n.ply))) | record(f.eval-noEval)<<evalShift | record(move+1)&0x7F<<moveShift |
		record(kind)<<boundShift | record(f.quiet)<<quietShift
	if w.ruleDraws != n.ruleDraws && !score.isDecisive() {
		r |= ruleBound
	}
	w.table.Store(f.tableKey(), tt.Entry{Data: uint64(r), Depth: uint8(n.depth)})
}
