package ballots

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// ElevenMan returns the 2,500 eleven-man openings. Each side gives up one man
// from its two front rows and then makes one move, not from its back row. Of
// the ways to reach one position only the first is kept. The numbering is this
// package's own, and openings that are known to lose are included.
func ElevenMan() []Opening {
	var deck []Opening
	seen := make(map[board.Position]bool)
	for _, start := range elevenManStarts() {
		for _, first := range frontMoves(start) {
			for _, reply := range frontMoves(start.Play(first)) {
				opening := Opening{Number: len(deck) + 1, Start: start, Moves: []board.Move{first, reply}}
				if reached := opening.Position(); !seen[reached] {
					seen[reached] = true
					deck = append(deck, opening)
				}
			}
		}
	}
	return deck
}

//go:embed lopsided.txt
var lopsidedText string

// ElevenManPlayable is [ElevenMan] without the openings that Kelso's search
// finds more lopsided than the hardest accepted three-move opening.
func ElevenManPlayable() []Opening {
	lopsided := map[string]bool{}
	for line := range dataLines(lopsidedText) {
		lopsided[strings.Fields(line)[0]] = true
	}
	return slices.DeleteFunc(ElevenMan(), func(o Opening) bool { return lopsided[strconv.Itoa(o.Number)] })
}

func elevenManStarts() []board.Position {
	black, white := board.Start().Sides()
	var starts []board.Position
	for blackGap := 5; blackGap <= 12; blackGap++ {
		for whiteGap := 21; whiteGap <= 28; whiteGap++ {
			start, err := board.NewPosition(black&^(1<<(blackGap-1)), white&^(1<<(whiteGap-1)), 0, board.Black)
			if err != nil {
				panic(err)
			}
			starts = append(starts, start)
		}
	}
	return starts
}

// frontMoves returns the legal moves that leave both back rows whole.
func frontMoves(p board.Position) []board.Move {
	var moves []board.Move
	for _, move := range p.Moves() {
		if move.From() > 4 && move.From() < 29 {
			moves = append(moves, move)
		}
	}
	// The numbering must not depend on the order in which moves are generated.
	slices.SortFunc(moves, func(a, b board.Move) int { return cmp.Or(cmp.Compare(a.From(), b.From()), cmp.Compare(a.To(), b.To())) })
	return moves
}
