package ballots

import (
	_ "embed"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// Standing says where the American Checker Federation accepts a ballot.
type Standing int

// The standings, from the mildest openings to those that are held to lose.
const (
	AcrossTheBoard Standing = iota
	MailPlay
	Barred
)

// Ballot is a three-move opening, numbered from 1 to 174.
type Ballot struct {
	Opening
	Standing Standing
	// Name is its own traditional name, or else that of its first moves.
	Name string
}

//go:embed threemove.txt
var threeMoveText string

// Ballots returns all 174 three-move openings in order.
func Ballots() []Ballot {
	var all []Ballot
	names := traditionalNames()
	for line := range dataLines(threeMoveText) {
		words := strings.Fields(line)
		number, err := strconv.Atoi(words[0])
		standing := slices.Index([]string{"board", "mail", "barred"}, words[1])
		if err != nil || standing < 0 {
			panic(fmt.Sprintf("threemove.txt: bad line %q", line))
		}
		game := mustPlay(words[2:])
		all = append(all, Ballot{Opening{number, board.Start(), game.Moves()}, Standing(standing), names.Of(game).Name})
	}
	return all
}

// ThreeMoveDeck returns the ballots of a standing and of those before it: 144, 156 or 174.
func ThreeMoveDeck(last Standing) []Opening {
	var deck []Opening
	for _, ballot := range Ballots() {
		if ballot.Standing <= last {
			deck = append(deck, ballot.Opening)
		}
	}
	return deck
}

// ThreeMove returns the 156 ballots that are not barred.
func ThreeMove() []Opening { return ThreeMoveDeck(MailPlay) }

// dataLines yields the lines of an embedded file that are neither blank nor comments.
func dataLines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
	}
}

func mustPlay(moves []string) *board.Game {
	game := board.NewGame(board.Start())
	for _, move := range moves {
		if err := game.PlayText(move); err != nil {
			panic(fmt.Sprintf("opening %v: %v", moves, err))
		}
	}
	return game
}
