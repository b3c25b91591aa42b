package report

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// foreignGames does for the games of other programs what a MatchID and a Round
// do for ours: it tells one from another, and pairs them.
type foreignGames struct {
	// counted is the most times that a game stands in any one file, and inFile
	// the times so far in this one. Engines may well play the same game twice.
	counted, inFile map[fingerprint]int
	pairs           int
	waiting         map[beginning][]int
}

type fingerprint [sha256.Size]byte

type beginning struct {
	names [2]string
	start board.Position
}

func newForeignGames() foreignGames {
	return foreignGames{counted: map[fingerprint]int{}, waiting: map[beginning][]int{}}
}

func (f *foreignGames) beginFile() { f.inFile = map[fingerprint]int{} }

// isRepeat reports whether an earlier file held the game: the same players,
// result and moves, on the same occasion. Notes and other tags may differ.
func (f *foreignGames) isRepeat(result record.Result, game *pdn.Game) bool {
	text := fmt.Appendf(nil, "%q %v %v", result.Names, result.Outcome, game.Start)
	for _, tag := range []string{"Event", "Date", "Round"} {
		text = strconv.AppendQuote(text, strings.Trim(pdn.TagValue(game.Tag(tag)), "?.- "))
	}
	for _, ply := range game.Main.Plies {
		text = append(append(text, ' '), ply.Move.String()...)
	}
	key := fingerprint(sha256.Sum256(text))
	if f.inFile[key]++; f.inFile[key] <= f.counted[key] {
		return true
	}
	f.counted[key]++
	return false
}

// number pairs a game with the latest one without a partner that began alike, with the colours exchanged.
func (f *foreignGames) number(names [2]string, start board.Position) int {
	mirror := beginning{[2]string{names[1], names[0]}, start}
	if partners := f.waiting[mirror]; len(partners) > 0 {
		f.waiting[mirror] = partners[:len(partners)-1]
		return partners[len(partners)-1] + 1
	}
	f.pairs++
	own := beginning{names, start}
	f.waiting[own] = append(f.waiting[own], 2*f.pairs-1)
	return 2*f.pairs - 1
}
