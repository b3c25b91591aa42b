package tree

import "github.com/kelso-checkers/kelso/internal/pdn"

// Size returns the moves in a line and all its side lines, and how deep those are nested.
func Size(line *pdn.Line) (moves, depth int) {
	moves = len(line.Plies)
	for _, ply := range line.Plies {
		for _, note := range ply.Notes {
			if isVariation(note) {
				inner, innerDepth := Size(note.Line)
				moves, depth = moves+inner, max(depth, innerDepth+1)
			}
		}
	}
	return moves, depth
}
