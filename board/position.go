package board

import (
	"fmt"
	"math/bits"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Color is one of the two sides.
type Color uint8

// The sides. Black, also called Red, moves first.
const (
	Black Color = iota
	White
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "Black" or "White".
func (c Color) String() string {
	if c == Black {
		return "Black"
	}
	return "White"
}

// Square is a square's number, from 1 to 32.
type Square int

func (s Square) valid() bool { return s >= 1 && s <= 32 }

// set returns the set of s alone, which is empty for a square off the board.
func (s Square) set() uint32 { return 1 << uint(s-1) }

func firstSquare(set uint32) Square { return Square(bitboard.First(set) + 1) }

// Piece is what stands on a square.
type Piece uint8

// The contents of a square.
const (
	Empty Piece = iota
	BlackMan
	BlackKing
	WhiteMan
	WhiteKing
)

const maxPiecesPerSide = 12

// Position is the pieces on the board and the side to move. It is an immutable
// value that can be compared with == and used as a map key.
//
// Methods that take or return a uint32 use it as a set of squares: bit n-1
// stands for square n.
type Position struct {
	// Four fields is the most that the compiler keeps in registers.
	mover, opponent, kings uint32
	turn                   Color
}

// Start returns the position in which a game begins.
func Start() Position { return Position{mover: 0x00000FFF, opponent: 0xFFF00000} }

// NewPosition builds a position from the squares of each side's pieces and the
// squares among them that hold kings. It refuses what the rules cannot produce.
func NewPosition(black, white, kings uint32, turn Color) (Position, error) {
	if err := checkPieces(black, white, kings); err != nil {
		return Position{}, err
	}
	if turn == Black {
		return Position{black, white, kings, Black}, nil
	}
	return Position{white, black, kings, White}, nil
}

func checkPieces(black, white, kings uint32) error {
	uncrowned := (black&bitboard.BlackCrownRow | white&bitboard.WhiteCrownRow) &^ kings
	switch {
	case black&white != 0:
		return fmt.Errorf("square %d is used twice", firstSquare(black&white))
	case kings&^(black|white) != 0:
		return fmt.Errorf("the king on square %d belongs to neither side", firstSquare(kings&^(black|white)))
	case uncrowned&black != 0:
		return fmt.Errorf("a Black man stands on its crowning row, on square %d", firstSquare(uncrowned&black))
	case uncrowned != 0:
		return fmt.Errorf("a White man stands on its crowning row, on square %d", firstSquare(uncrowned))
	case bitboard.Count(black) > maxPiecesPerSide:
		return tooManyPieces(Black, black)
	case bitboard.Count(white) > maxPiecesPerSide:
		return tooManyPieces(White, white)
	}
	return nil
}

func tooManyPieces(side Color, pieces uint32) error {
	return fmt.Errorf("%v has %d pieces, and the limit is %d", side, bitboard.Count(pieces), maxPiecesPerSide)
}

// Turn returns the side to move.
func (p Position) Turn() Color { return p.turn }

// Pieces returns the squares of one side's men and kings.
func (p Position) Pieces(side Color) uint32 {
	if side == p.turn {
		return p.mover
	}
	return p.opponent
}

// Sides returns the squares of the side to move, and those of its opponent.
func (p Position) Sides() (mover, opponent uint32) { return p.mover, p.opponent }

// Kings returns the squares of both sides' kings.
func (p Position) Kings() uint32 { return p.kings }

// Count returns the number of pieces on the board.
func (p Position) Count() int { return bitboard.Count(p.mover | p.opponent) }

// At returns the piece on a square, or Empty.
func (p Position) At(s Square) Piece {
	var piece Piece
	switch {
	case p.Pieces(Black)&s.set() != 0:
		piece = BlackMan
	case p.Pieces(White)&s.set() != 0:
		piece = WhiteMan
	}
	if p.kings&s.set() != 0 {
		piece++
	}
	return piece
}

// Play returns the position after m, which must be legal in p.
// [Game.Play] is the form that checks.
func (p Position) Play(m Move) Position { return p.moved(m.fromSet(), m.toSet(), m.Captured()) }

func (p Position) moved(from, to, captured uint32) Position {
	// Only a man's own crowning row is within its reach, so both rows can be tested at once.
	crowned := to & (bitboard.BlackCrownRow | bitboard.WhiteCrownRow)
	if p.kings&from != 0 {
		crowned = to
	}
	return Position{p.opponent ^ captured, p.mover ^ from ^ to, p.kings&^(from|captured) | crowned, p.turn ^ 1}
}

// Pass returns the same pieces with the other side to move. Passing is never
// legal; it serves to ask what the opponent threatens.
func (p Position) Pass() Position { return Position{p.opponent, p.mover, p.kings, p.turn ^ 1} }

// Flip returns the same situation with the colours exchanged: the board is
// turned round, so that square n becomes 33-n, and the other colour is to move.
func (p Position) Flip() Position {
	return Position{bitboard.Rotate(p.mover), bitboard.Rotate(p.opponent), bitboard.Rotate(p.kings), p.turn ^ 1}
}

// Hash returns a well-mixed 64-bit key for hash tables. It is the same on every
// machine but may change between releases, so do not store it.
func (p Position) Hash() uint64 {
	pieces := foldedProduct(uint64(p.mover)<<32^uint64(p.opponent)^0x243F6A8885A308D3, 0x9E3779B97F4A7C15)
	return foldedProduct(pieces^uint64(p.kings)<<1^uint64(p.turn), 0xD1342543DE82EF95)
}

func foldedProduct(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}
