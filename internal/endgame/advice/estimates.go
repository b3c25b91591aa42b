package advice

import (
	"fmt"
	"strings"
	"sync"

	"github.com/kelso-checkers/kelso/board"
)

// Estimates counts the positions of a batch that were not proven, so that advice
// is given once for them all. It is safe for concurrent use, and nil counts nothing.
type Estimates struct {
	mutex     sync.Mutex
	positions int
	unproven  map[sides]int
}

// Note counts a position, whose answer is an estimate or a proof.
func (e *Estimates) Note(position board.Position, isEstimate bool) {
	if e == nil {
		return
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.unproven == nil {
		e.unproven = make(map[sides]int)
	}
	if e.positions++; isEstimate {
		e.unproven[sidesOf(position)]++
	}
}

// Advise returns lines that name the largest tables which [For] advises on any estimate, or "".
func (e *Estimates) Advise(dir string, maxPieces int) string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	var largest Advice
	settled, helped := 0, 0
	for material, count := range e.unproven {
		one, ok := material.advise(dir, maxPieces)
		switch {
		case !ok:
			continue
		case one.Settles:
			settled += count
		default:
			helped += count
		}
		if one.Scope.Pieces > largest.Scope.Pieces {
			largest = one
		}
	}
	var effects []string
	if settled > 0 {
		effects = append(effects, fmt.Sprintf("settle %d", settled))
	}
	if helped > 0 {
		effects = append(effects, fmt.Sprintf("very likely help with %d", helped))
	}
	if len(effects) == 0 {
		return ""
	}
	reason := largest.would(strings.Join(effects, " and ") + " of these positions")
	if e.positions == 1 {
		reason = largest.Reason()
	}
	return fmt.Sprintf("%s.\nBuilding them takes %s, once:\n  %s\n", reason, Price(largest.Cost), largest.Command)
}
