package train

import (
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Samples with at most this many pieces are thinned into endings.
const thinnablePieces = 10

// appendEndings adds exact samples, which cost almost nothing: late positions
// from the games, with pieces removed until the tables know them. Games end on
// reaching the tables, but the network must judge such endings for whoever has
// smaller tables, and what it learns there carries over to a few more pieces.
func appendEndings(samples []sample, tables *endgame.Tables, random *rand.Rand) []sample {
	prober := tables.NewProber()
	for _, s := range samples {
		if bitboard.Count(s.black|s.white) > thinnablePieces || random.IntN(2) == 0 {
			continue
		}
		// Most have all the pieces that the tables allow, and a few have fewer.
		pieces := max(tables.MaxPieces()-max(random.IntN(12)-8, 0), 2)
		for bitboard.Count(s.black|s.white) > pieces {
			// Taking from the side with more keeps the ending a contest.
			if bitboard.Count(s.black)+random.IntN(2) > bitboard.Count(s.white) {
				s.black = withoutRandomPiece(s.black, random)
			} else {
				s.white = withoutRandomPiece(s.white, random)
			}
		}
		s.kings &= s.black | s.white
		p, _ := s.position() // removing pieces leaves it valid
		if value := prober.Probe(p); value != board.Unknown && p.HasMove() && !p.HasCapture() {
			s.score, s.sequel = (int16(value)-int16(board.Draw))*wonScore, uint16(wholePoint*points(value))
			samples = append(samples, s)
		}
	}
	return samples
}
