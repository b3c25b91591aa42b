package probe

import (
	"context"
	"errors"
	"math/bits"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// ErrMissingTable means that a capture or a man's step led to a table that could not be read.
var ErrMissingTable = errors.New("a table that is needed could not be read")

// pollEvery is the number of rows between looks at the context.
const pollEvery = 128

// Retrograde finds the value of every position of a slice, and its distance: the
// plies to the next capture, step of a man or end of the game, with the winner
// hurrying and the loser delaying.
//
// Captures and steps of men leave the slice, so the tables know where they
// lead. From those seeds it works backwards over king steps, a ply at
// a time. What is undecided when nothing changes any more is drawn.
type Retrograde struct {
	values *Values
	graphs [16]*kingGraph // by number of kings, made when first needed

	slice Slice
	free  board.Color
	kings [2]*kingGraph // of each side's fixed kings
	// Rows are numbered by the rank of Black's kings, then of White's. Each of
	// these is kept for either side to move.
	states [2][]state
	stale  [2][]uint64 // a bit for each row with a successor that has changed
	plies  [2][]uint8  // 32 for each row

	seeded int      // rows seeded so far
	ply    int      // the distance of the positions in found
	found  []change // decided, but hidden until their ply is complete
}

// state is what is known of a row. Positions that put two pieces on one square
// are in none of the sets, so that steps into them count for nothing.
type state struct {
	lost, notWon uint32
	open         uint32 // undecided
	losable      uint32 // no step of a man avoids the loss
}

type change struct {
	row       int32
	turn      board.Color
	won, lost uint32
}

// NewRetrograde returns an analysis that looks beyond its slice through values.
func NewRetrograde(values *Values) *Retrograde { return &Retrograde{values: values} }

// Start drops any earlier work and turns to a slice, which must have a king.
func (r *Retrograde) Start(slice Slice) {
	r.slice, r.free = slice, slice.freeSide()
	for side, kings := range slice.fixedKings() {
		if r.graphs[kings] == nil {
			r.graphs[kings] = newKingGraph(kings)
		}
		r.kings[side] = r.graphs[kings]
	}
	rows := int(slice.Rows() / 2)
	for _, turn := range sides {
		r.states[turn] = zeroed(r.states[turn], rows)
		r.stale[turn] = zeroed(r.stale[turn], (rows+63)/64)
		r.plies[turn] = zeroed(r.plies[turn], 32*rows)
	}
	r.seeded, r.ply = 0, 1
	r.found = slices.Grow(r.found[:0], 2*rows)
}

func zeroed[T any](old []T, length int) []T { return append(old[:0], make([]T, length)...) }

// Run works through the slice. If ctx ends first, a later call goes on from there.
func (r *Retrograde) Run(ctx context.Context) error {
	for misses := r.values.misses; r.seeded < len(r.states[0]); r.seeded++ {
		if r.seeded%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		r.seed(board.Black, r.seeded)
		r.seed(board.White, r.seeded)
		if r.values.misses != misses {
			r.Start(r.slice)
			return ErrMissingTable
		}
	}
	for {
		for _, turn := range sides {
			if err := r.updateStale(ctx, turn); err != nil {
				return err
			}
		}
		if len(r.found) == 0 {
			return nil
		}
		for _, c := range r.found {
			r.publish(c)
		}
		r.found = r.found[:0]
		r.ply++
	}
}

// row returns the row with a given number, if its fixed pieces fit on the board.
func (r *Retrograde) row(turn board.Color, number int) (Row, bool) {
	blackRank, whiteRank := r.ranks(number)
	black, white := r.kings[board.Black].sets[blackRank], r.kings[board.White].sets[whiteRank]
	men := r.slice.Men
	if black&white != 0 || (black|white)&(men[0]|men[1]) != 0 {
		return Row{}, false
	}
	return Row{index.Assemble(black|men[board.Black], white|men[board.White], black|white, turn), r.free}, true
}

func (r *Retrograde) ranks(number int) (black, white int) {
	width := uint32(len(r.kings[board.White].sets))
	return int(uint32(number) / width), int(uint32(number) % width)
}

// seed decides what needs no king step: a blocked side has lost at distance 0,
// and a capture or a winning step of a man settles matters at distance 1.
func (r *Retrograde) seed(turn board.Color, number int) {
	row, ok := r.row(turn, number)
	if !ok {
		return
	}
	captures, withFreeKing := row.captures()
	quiet := row.steps() &^ captures
	won, lost := r.values.captureValues(row, captures, withFreeKing)
	wonByMan, losable := r.manSteps(row, quiet)
	won |= wonByMan
	open := quiet &^ won
	r.states[turn][number] = state{lost: row.empty() &^ captures &^ quiet, notWon: row.empty(), open: open, losable: losable}
	if won|lost != 0 {
		r.found = append(r.found, change{int32(number), turn, won, lost})
	}
	r.stale[turn][number/64] |= 1 << (number % 64)
}

// manSteps returns the wanted positions that a step of a man wins, and those in
// which every such step loses.
func (r *Retrograde) manSteps(row Row, wanted uint32) (won, losable uint32) {
	turn, fixed := row.Fixed.Turn(), row.Fixed
	forward, crownRow := bitboard.Up, bitboard.BlackCrownRow
	if turn == board.White {
		forward, crownRow = bitboard.Down, bitboard.WhiteCrownRow
	}
	losable = wanted
	for men := r.slice.Men[turn]; men != 0 && wanted != won; men &= men - 1 {
		from := men & -men
		for targets := forward(from) & row.empty(); targets != 0 && wanted != won; targets &= targets - 1 {
			to := targets & -targets
			pieces := [2]uint32{fixed.Pieces(board.Black), fixed.Pieces(board.White)}
			pieces[turn] ^= from | to
			next := index.Assemble(pieces[board.Black], pieces[board.White], fixed.Kings()|to&crownRow, turn.Other())
			theyWin, theyLose := r.values.ofRow(Row{next, row.Side}, wanted&^won&^to)
			won |= theyLose
			losable &= theyWin | to
		}
	}
	return won, losable
}

// links returns the rows that a step of one of side's fixed kings leads
// to, each as base + rank*stride. Steps can be taken back, so these are also
// the rows that such a step comes from.
func (r *Retrograde) links(side board.Color, number int) (ranks []int32, base, stride int) {
	black, white := r.ranks(number)
	if side == board.Black {
		return r.kings[board.Black].neighbours(black), white, len(r.kings[board.White].sets)
	}
	return r.kings[board.White].neighbours(white), number - white, 1
}

func (r *Retrograde) updateStale(ctx context.Context, turn board.Color) error {
	stale := r.stale[turn]
	for word, set := range stale {
		if word%pollEvery == pollEvery-1 && ctx.Err() != nil {
			return ctx.Err()
		}
		for stale[word] = 0; set != 0; set &= set - 1 {
			if number := word*64 + bits.TrailingZeros64(set); r.states[turn][number].open != 0 {
				r.update(turn, number)
			}
		}
	}
	return nil
}

// update finds the positions of a row that are won because a king step leads
// to a loss, and those that are lost because every move leads to a win.
func (r *Retrograde) update(turn board.Color, number int) {
	next := r.states[turn.Other()]
	var wins, escapes uint32
	if turn == r.free {
		wins, escapes = around(next[number].lost), around(next[number].notWon)
	}
	ranks, base, stride := r.links(turn, number)
	for _, rank := range ranks {
		after := &next[base+int(rank)*stride]
		wins |= after.lost
		escapes |= after.notWon
	}
	here := &r.states[turn][number]
	won, lost := here.open&wins, here.open&here.losable&^escapes
	if won|lost != 0 {
		here.open &^= won | lost
		r.found = append(r.found, change{int32(number), turn, won, lost})
	}
}

// publish records a change and marks the rows that lead to it as stale.
func (r *Retrograde) publish(c change) {
	number := int(c.row)
	here := &r.states[c.turn][number]
	here.lost |= c.lost
	here.notWon &^= c.won
	for set := c.won | c.lost; set != 0; set &= set - 1 {
		r.plies[c.turn][32*number+bitboard.First(set)] = uint8(min(r.ply, LongestDistance))
	}
	previous := c.turn.Other()
	stale := r.stale[previous]
	if previous == r.free {
		stale[number/64] |= 1 << (number % 64)
	}
	ranks, base, stride := r.links(previous, number)
	for _, rank := range ranks {
		before := uint(base + int(rank)*stride)
		stale[before/64] |= 1 << (before % 64)
	}
}
