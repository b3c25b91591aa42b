package engine

import "github.com/kelso-checkers/kelso/board"

// Probe returns what the engine's endgame tables say of a position, for the side
// to move, or Unknown if they do not hold it. It waits for any search.
func (e *Engine) Probe(position board.Position) board.Value {
	e.searchMu.Lock()
	defer e.searchMu.Unlock()
	e.resources.provideTables(e.currentSettings().tables)
	if tables := e.resources.tables; tables != nil && tables.Covers(position) {
		return tables.NewProber().Probe(position)
	}
	return board.Unknown
}
