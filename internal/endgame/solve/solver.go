package solve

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

// Solver finds the value of every position of a field, and its distance: the
// plies to the next capture, step of a man or end of the game, with the winner
// hurrying and the loser delaying.
//
// Captures and steps of men leave the field, so the tables know where they
// lead. From those seeds the solver works backwards over king steps, a ply at
// a time. What is undecided when nothing changes any more is drawn.
type Solver struct {
	reader *Reader
	graphs [16]*kingGraph // by number of kings, made when first needed

	field Field
	rover board.Color
	kings [2]*kingGraph // of each side's kings in the frame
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

// NewSolver returns a solver that looks beyond its field through reader.
func NewSolver(reader *Reader) *Solver { return &Solver{reader: reader} }

// Start drops any earlier work and turns to a field, which must have a king.
func (s *Solver) Start(field Field) {
	s.field, s.rover = field, field.rover()
	for side, kings := range field.frameKings() {
		if s.graphs[kings] == nil {
			s.graphs[kings] = newKingGraph(kings)
		}
		s.kings[side] = s.graphs[kings]
	}
	rows := int(field.Rows() / 2)
	for _, turn := range sides {
		s.states[turn] = zeroed(s.states[turn], rows)
		s.stale[turn] = zeroed(s.stale[turn], (rows+63)/64)
		s.plies[turn] = zeroed(s.plies[turn], 32*rows)
	}
	s.seeded, s.ply = 0, 1
	s.found = slices.Grow(s.found[:0], 2*rows)
}

func zeroed[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length)
	}
	clear(old[:length])
	return old[:length]
}

// Run solves the field. If ctx ends first, a later call goes on from there.
func (s *Solver) Run(ctx context.Context) error {
	for misses := s.reader.misses; s.seeded < len(s.states[0]); s.seeded++ {
		if s.seeded%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		s.seed(board.Black, s.seeded)
		s.seed(board.White, s.seeded)
		if s.reader.misses != misses {
			s.Start(s.field)
			return ErrMissingTable
		}
	}
	for {
		for _, turn := range sides {
			if err := s.reviewStale(ctx, turn); err != nil {
				return err
			}
		}
		if len(s.found) == 0 {
			return nil
		}
		for _, c := range s.found {
			s.publish(c)
		}
		s.found = s.found[:0]
		s.ply++
	}
}

// row returns the row with a given number, if its frame is a position.
func (s *Solver) row(turn board.Color, number int) (Row, bool) {
	blackRank, whiteRank := s.ranks(number)
	black, white := s.kings[board.Black].sets[blackRank], s.kings[board.White].sets[whiteRank]
	men := s.field.Men
	if black&white != 0 || (black|white)&(men[0]|men[1]) != 0 {
		return Row{}, false
	}
	return Row{index.Assemble(black|men[board.Black], white|men[board.White], black|white, turn), s.rover}, true
}

func (s *Solver) ranks(number int) (black, white int) {
	width := uint32(len(s.kings[board.White].sets))
	return int(uint32(number) / width), int(uint32(number) % width)
}

// seed decides what needs no king step: a blocked side has lost at distance 0,
// and a capture or a winning step of a man settles matters at distance 1.
func (s *Solver) seed(turn board.Color, number int) {
	row, ok := s.row(turn, number)
	if !ok {
		return
	}
	captures, withRover := row.captures()
	quiet := row.steps() &^ captures
	won, lost := s.reader.captureValues(row, captures, withRover)
	wonByMan, losable := s.manSteps(row, quiet)
	won |= wonByMan
	open := quiet &^ won
	s.states[turn][number] = state{lost: row.empty() &^ captures &^ quiet, notWon: row.empty(), open: open, losable: losable}
	if won|lost != 0 {
		s.found = append(s.found, change{int32(number), turn, won, lost})
	}
	s.stale[turn][number/64] |= 1 << (number % 64)
}

// manSteps returns the wanted positions that a step of a man wins, and those in
// which every such step loses.
func (s *Solver) manSteps(row Row, wanted uint32) (won, losable uint32) {
	turn, frame := row.Frame.Turn(), row.Frame
	forward, crownRow := bitboard.Up, bitboard.BlackCrownRow
	if turn == board.White {
		forward, crownRow = bitboard.Down, bitboard.WhiteCrownRow
	}
	losable = wanted
	for men := s.field.Men[turn]; men != 0 && wanted != won; men &= men - 1 {
		from := men & -men
		for targets := forward(from) & row.empty(); targets != 0 && wanted != won; targets &= targets - 1 {
			to := targets & -targets
			pieces := [2]uint32{frame.Pieces(board.Black), frame.Pieces(board.White)}
			pieces[turn] ^= from | to
			next := index.Assemble(pieces[board.Black], pieces[board.White], frame.Kings()|to&crownRow, turn.Other())
			theyWin, theyLose := s.reader.values(Row{next, row.Rover}, wanted&^won&^to)
			won |= theyLose
			losable &= theyWin | to
		}
	}
	return won, losable
}

// links returns the rows that a step of one of side's kings in the frame leads
// to, each as base + rank*stride. Steps can be taken back, so these are also
// the rows that such a step comes from.
func (s *Solver) links(side board.Color, number int) (ranks []int32, base, stride int) {
	black, white := s.ranks(number)
	if side == board.Black {
		return s.kings[board.Black].neighbours(black), white, len(s.kings[board.White].sets)
	}
	return s.kings[board.White].neighbours(white), number - white, 1
}

func (s *Solver) reviewStale(ctx context.Context, turn board.Color) error {
	stale := s.stale[turn]
	for word, set := range stale {
		if word%pollEvery == pollEvery-1 && ctx.Err() != nil {
			return ctx.Err()
		}
		for stale[word] = 0; set != 0; set &= set - 1 {
			if number := word*64 + bits.TrailingZeros64(set); s.states[turn][number].open != 0 {
				s.review(turn, number)
			}
		}
	}
	return nil
}

// review finds the positions of a row that are won because a king step leads
// to a loss, and those that are lost because every move leads to a win.
func (s *Solver) review(turn board.Color, number int) {
	next := s.states[turn.Other()]
	var wins, escapes uint32
	if turn == s.rover {
		wins, escapes = around(next[number].lost), around(next[number].notWon)
	}
	ranks, base, stride := s.links(turn, number)
	for _, rank := range ranks {
		after := &next[base+int(rank)*stride]
		wins |= after.lost
		escapes |= after.notWon
	}
	here := &s.states[turn][number]
	won, lost := here.open&wins, here.open&here.losable&^escapes
	if won|lost != 0 {
		here.open &^= won | lost
		s.found = append(s.found, change{int32(number), turn, won, lost})
	}
}

// publish records a change and marks the rows that lead to it as stale.
func (s *Solver) publish(c change) {
	number := int(c.row)
	here := &s.states[c.turn][number]
	here.lost |= c.lost
	here.notWon &^= c.won
	for set := c.won | c.lost; set != 0; set &= set - 1 {
		s.plies[c.turn][32*number+bitboard.First(set)] = uint8(min(s.ply, LongestDistance))
	}
	previous := c.turn.Other()
	stale := s.stale[previous]
	if previous == s.rover {
		stale[number/64] |= 1 << (number % 64)
	}
	ranks, base, stride := s.links(previous, number)
	for _, rank := range ranks {
		before := uint(base + int(rank)*stride)
		stale[before/64] |= 1 << (before % 64)
	}
}
