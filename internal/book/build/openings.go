package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// startWeight is how many openings the unrestricted game counts for beside a
// deck of ballots: it is what most people play.
const startWeight = 16

// Openings are the lines that a book must hold, and grows on from.
type Openings struct{ positions map[board.Position]onLines }

// onLines is a position with a choice of moves, on one or more of the lines.
type onLines struct {
	ply             uint8
	passing, ending uint64
}

// ReadOpenings returns the lines that source names: a deck of ballots,
// or a file of PDN games or FEN lines. Of a game it takes the first plies, with
// their variations. Records that cannot be read are passed to refused.
func ReadOpenings(ctx context.Context, source string, files pdn.Files, plies int, refused func(error)) (*Openings, error) {
	o := &Openings{positions: map[board.Position]onLines{}}
	deck := ballots.Deck(source)
	o.addDeck(deck)
	if deck != nil && strings.HasPrefix(source, "3move") {
		for range startWeight {
			o.addLine(board.Start(), pdn.Line{}, 0, 0)
		}
	}
	if deck == nil {
		for game, refusal := range files.Read(ctx, source, nil) {
			switch {
			case refusal == nil:
				o.addLine(game.Start, game.Main, 0, plies)
			case errors.Is(refusal, fs.ErrNotExist):
				return nil, fmt.Errorf("openings: %q is not %s or a file that exists", source, ballots.DeckNames)
			default:
				refused(refusal)
			}
		}
	}
	if len(o.positions) == 0 && ctx.Err() == nil {
		return nil, fmt.Errorf("openings: %s holds no position with a choice of moves", source)
	}
	return o, ctx.Err()
}

// ReadLosses returns the first plies of the games in a file that one side lost.
func ReadLosses(ctx context.Context, name string, files pdn.Files, plies int, refused func(error)) (*Openings, error) {
	o := &Openings{positions: map[board.Position]onLines{}}
	for game, refusal := range files.Read(ctx, name, nil) {
		switch {
		case refusal != nil:
			refused(refusal)
		case game.Result() == pdn.WinFor(board.Black) || game.Result() == pdn.WinFor(board.White):
			o.addLine(game.Start, game.Main, 0, plies)
		}
	}
	if len(o.positions) == 0 && ctx.Err() == nil {
		return nil, fmt.Errorf("lost games: %s gave no game whose result is a win for either side", name)
	}
	return o, ctx.Err()
}

func (o *Openings) addDeck(deck []ballots.Opening) {
	for _, opening := range deck {
		o.addLine(opening.Start, pdn.LineOf(opening.Moves), 0, len(opening.Moves))
	}
}

// addLine adds the moves that follow position, which stands at ply, up to lastPly.
func (o *Openings) addLine(position board.Position, line pdn.Line, ply, lastPly int) {
	for _, played := range line.Plies[:min(len(line.Plies), lastPly-ply)] {
		o.mark(position, ply, 0)
		for _, note := range played.Notes {
			if note.Kind == pdn.VariationNote {
				o.addLine(position, *note.Line, ply, lastPly)
			}
		}
		position, ply = position.Play(played.Move), ply+1
	}
	if moves := position.Moves(); len(moves) == 1 {
		if successor, ok := bookfile.Follow(position, moves[0]); ok {
			position, ply = successor.Position, ply+successor.Plies
		}
	}
	o.mark(position, ply, 1)
}

func (o *Openings) mark(position board.Position, ply int, ending uint64) {
	if len(position.Moves()) < 2 {
		return
	}
	s, known := o.positions[position]
	if !known || storedPly(ply) < s.ply {
		s.ply = storedPly(ply)
	}
	s.passing++
	s.ending += ending
	o.positions[position] = s
}

func (s onLines) candidate(position board.Position) candidate {
	return candidate{position: position, ply: s.ply, given: s.passing}
}

// candidates returns the positions on the lines, the most frequent first. o may be nil.
func (o *Openings) candidates() []candidate {
	all := candidates{}
	if o != nil {
		for position, s := range o.positions {
			all[position] = s.candidate(position)
		}
	}
	return all.first(len(all))
}

// missing counts the positions on the lines that a graph lacks, among those that it should have.
func (o *Openings) missing(g *graph, due func(board.Position) bool) int {
	count := 0
	for position := range o.positions {
		if due(position) && g.find(position) == nil {
			count++
		}
	}
	return count
}
