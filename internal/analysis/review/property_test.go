package review

import (
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/refute"
)

// replayed is a refutation as a reader would go through it.
type replayed struct {
	start, end   board.Position // before and after the refutation
	moves        []board.Move
	given, taken int
}

func numberOf(word string) int {
	return slices.Index(strings.Fields("none one two three four five six seven eight nine ten eleven twelve"), word)
}

// isTaken follows the piece on a square through the moves.
func (r replayed) isTaken(number string) bool {
	square, _ := strconv.Atoi(number)
	for i, m := range r.moves {
		if i%2 == 0 && m.Captured()>>(square-1)&1 != 0 {
			return true
		} else if i%2 == 1 && int(m.From()) == square {
			square = int(m.To())
		}
	}
	return false
}

// claims has a check for each thing that a sentence may say.
func (r replayed) claims(e *engine.Engine) map[string]func(words []string) bool {
	refuter, victim := r.start.Turn(), r.start.Turn().Other()
	count := func(set uint32) int { return bits.OnesCount32(set) }
	value := func(p board.Position) board.Value {
		if p.Turn() == victim {
			return e.Probe(p).Opposite()
		}
		return e.Probe(p)
	}
	isPiece := func(kind, number string) bool {
		square, _ := strconv.Atoi(number)
		return r.start.Pieces(victim)>>(square-1)&1 != 0 && (r.start.Kings()>>(square-1)&1 != 0) == (kind == "king")
	}
	return map[string]func([]string) bool{
		`gives (\w+) and takes (\w+)`: func(w []string) bool { return numberOf(w[1]) == r.given && numberOf(w[2]) == r.taken },
		`takes (\w+) at once`:         func(w []string) bool { return numberOf(w[1]) == r.taken && r.given == 0 },
		`loses (\w+) piece`:           func(w []string) bool { return max(numberOf(w[1]), 1) == r.taken-r.given },
		`(?:shot:|with) (\d[-x\d]+)`:  func(w []string) bool { return w[1] == r.moves[0].String() },
		`(\w+) (?:has a|gives \w+ and|takes \w+ at|gets|from|now [wd])`: func(w []string) bool {
			return w[1] == refuter.String() || w[1] == r.moves[0].String()
		},
		`(\w+)(?:'s| loses| blocked| no safe| cannot stop)`: func(w []string) bool { return w[1] == victim.String() },
		`(man|king) (?:that is now )?on (\d+)`:              func(w []string) bool { return isPiece(w[1], w[2]) && r.isTaken(w[2]) && r.taken > r.given },
		`crowns|a king|first king`:                          func([]string) bool { return r.crowns() },
		`blocked`:                                           func([]string) bool { return r.end.Turn() == victim && !r.end.HasMove() && r.end.Pieces(victim) != 0 },
		`no safe move`: func([]string) bool {
			return r.end.Turn() == victim && !slices.ContainsFunc(r.end.Moves(), func(m board.Move) bool { return !r.end.Play(m).HasCapture() })
		},
		`(\w+) against (\w+), .* (win|draw)`: func(w []string) bool {
			return numberOf(w[1]) == count(r.end.Pieces(refuter)) && numberOf(w[2]) == count(r.end.Pieces(victim)) && value(r.end).String() == w[3]
		},
		`now (win|draw)s`: func(w []string) bool { return value(r.start).String() == w[1] },
	}
}

func (r replayed) crowns() bool {
	p := r.start
	for i, m := range r.moves {
		before := p.At(m.From())
		if p = p.Play(m); i%2 == 0 && p.At(m.To()) != before {
			return true
		}
	}
	return false
}

func replayRefutation(t *testing.T, game *board.Game, m Move) replayed {
	t.Helper()
	game = game.Clone()
	r := replayed{start: m.Position.Play(m.Played.Moves[0]), moves: m.Refutation.Moves}
	for i, move := range append(m.Played.Moves[:1:1], r.moves...) {
		if err := game.Play(move); err != nil {
			t.Fatalf("%+v: %v", m.Record(), err)
		}
		if captured := bits.OnesCount32(move.Captured()); i%2 == 1 {
			r.taken += captured
		} else if i > 0 {
			r.given += captured
		}
	}
	if r.end = game.Position(); len(r.moves) == 0 && game.Status() == board.InPlay {
		t.Errorf("no refutation in %+v", m.Record())
	}
	return r
}

// randomPosition gives each side so many pieces, its men mostly in its own half.
func randomPosition(random *rand.Rand, each int) board.Position {
	for {
		var black, white uint32
		for range each {
			black, white = black|1<<random.IntN(20), white|1<<(31-random.IntN(20))
		}
		kings := (black | white) & random.Uint32() & random.Uint32() & random.Uint32()
		p, err := board.NewPosition(black, white, kings, board.Color(random.IntN(2)))
		if err == nil && bits.OnesCount32(black) == bits.OnesCount32(white) && p.HasMove() && !p.Pass().HasCapture() {
			return p
		}
	}
}

func TestEverySentenceAgreesWithAReplay(t *testing.T) {
	e, random, checked := newEngine(t), rand.New(rand.NewPCG(1, 2)), map[string]int{}
	_ = e.SetHashBytes(64 << 10)
	for range 400 {
		game := board.NewGame(randomPosition(random, 2+random.IntN(7)))
		// Most random moves simply give a piece away, so such a move gets a second draw.
		moves := game.Position().Moves()
		move := moves[random.IntN(len(moves))]
		if game.Position().Play(move).HasCapture() {
			move = moves[random.IntN(len(moves))]
		}
		m, err := Try(t.Context(), e, game, move, engine.Limits{Nodes: 300})
		if err != nil {
			t.Fatal(err)
		} else if m.Holds() {
			continue
		}
		for pattern, holds := range replayRefutation(t, game, m).claims(e) {
			if words := regexp.MustCompile(pattern).FindStringSubmatch(m.Refutation.Reason); words != nil {
				if checked[pattern]++; !holds(words) || !refute.IsReason(m.Refutation.Reason) {
					t.Errorf("%q is untrue in %+v", words[0], m.Record())
				}
			}
		}
	}
	if len(checked) < 7 {
		t.Errorf("too few kinds of claim were made: %v", checked)
	}
}
