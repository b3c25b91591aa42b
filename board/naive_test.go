package board_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/kelso-checkers/kelso/board"
)

// grid is an 8x8 board that shares no code with the bitboards.
type grid [8][8]board.Piece

func coordinates(s board.Square) (row, column int) {
	row = int(s-1) / 4
	return row, 6 - 2*(int(s-1)%4) + row%2
}

func squareAt(row, column int) board.Square { return board.Square(row*4 + 4 - column/2) }

func gridOf(p board.Position) (g grid) {
	for s := board.Square(1); s <= 32; s++ {
		row, column := coordinates(s)
		g[row][column] = p.At(s)
	}
	return g
}

func owns(side board.Color, piece board.Piece) bool {
	if side == board.Black {
		return piece == board.BlackMan || piece == board.BlackKing
	}
	return piece == board.WhiteMan || piece == board.WhiteKing
}

// shift moves a piece, and reports whether that crowned it.
func (g *grid) shift(row, column, toRow, toColumn int) bool {
	piece := g[row][column]
	g[row][column] = board.Empty
	switch {
	case piece == board.BlackMan && toRow == 7:
		g[toRow][toColumn] = board.BlackKing
	case piece == board.WhiteMan && toRow == 0:
		g[toRow][toColumn] = board.WhiteKing
	default:
		g[toRow][toColumn] = piece
	}
	return g[toRow][toColumn] != piece
}

// walk lists the steps (reach 1) or the whole captures (reach 2) that continue route.
func (g grid) walk(side board.Color, reach int, route []board.Square) (found []string) {
	row, column := coordinates(route[len(route)-1])
	for _, d := range [][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		toRow, toColumn := row+reach*d[0], column+reach*d[1]
		backwards := g[row][column] == board.BlackMan && d[0] < 0 || g[row][column] == board.WhiteMan && d[0] > 0
		if backwards || toRow < 0 || toRow > 7 || toColumn < 0 || toColumn > 7 || g[toRow][toColumn] != board.Empty {
			continue
		}
		if reach == 2 && !owns(side.Other(), g[row+d[0]][column+d[1]]) {
			continue
		}
		next, longer := g, append(slices.Clone(route), squareAt(toRow, toColumn))
		next[row+d[0]][column+d[1]] = board.Empty
		var further []string
		if crowned := next.shift(row, column, toRow, toColumn); reach == 2 && !crowned {
			further = next.walk(side, reach, longer)
		}
		if len(further) == 0 {
			further = []string{fmt.Sprint(longer, next)}
		}
		found = append(found, further...)
	}
	return found
}

func naiveRoutes(p board.Position) (routes []string) {
	g := gridOf(p)
	for reach := 2; reach >= 1 && len(routes) == 0; reach-- {
		for s := board.Square(1); s <= 32; s++ {
			if owns(p.Turn(), p.At(s)) {
				routes = append(routes, g.walk(p.Turn(), reach, []board.Square{s})...)
			}
		}
	}
	slices.Sort(routes)
	return routes
}

var anyPosition = rapid.Custom(func(t *rapid.T) board.Position {
	order := make([]int, 32)
	for i := range order {
		order[i] = i
	}
	order = rapid.Permutation(order).Draw(t, "squares")
	blacks, whites := rapid.IntRange(0, 12).Draw(t, "blacks"), rapid.IntRange(0, 12).Draw(t, "whites")
	var black, white uint32
	for _, index := range order[:blacks] {
		black |= 1 << index
	}
	for _, index := range order[32-whites:] {
		white |= 1 << index
	}
	crowns := rapid.Uint32().Draw(t, "kings") * 0x9E3779B9
	kings := crowns&(black|white) | black&0xF0000000 | white&0xF
	p, err := board.NewPosition(black, white, kings, board.Color(rapid.IntRange(0, 1).Draw(t, "turn")))
	if err != nil {
		t.Fatal(err)
	}
	return p
})

func TestGeneratorAgreesWithNaiveOne(t *testing.T) {
	rings := 0
	for seed := range 20000 {
		p := anyPosition.Example(seed)
		var routes []string
		for _, m := range p.Moves() {
			rings += len(m.Routes()) - 1
			for _, route := range m.Routes() {
				routes = append(routes, fmt.Sprint(route, gridOf(p.Play(m))))
				if found, err := p.FindMove(route...); found != m {
					t.Fatalf("%v: route %v gives %v, %v", p, route, found, err)
				}
			}
			if p.HasCapture() != m.IsCapture() {
				t.Fatalf("%v: HasCapture disagrees with %v", p, m)
			}
		}
		slices.Sort(routes)
		if want := naiveRoutes(p); !slices.Equal(routes, want) {
			t.Fatalf("%v:\n got %v\nwant %v", p, routes, want)
		}
		if p.HasMove() != (len(routes) > 0) || p.Perft(1) != uint64(len(routes)) {
			t.Fatalf("%v: HasMove or Perft disagrees with %d routes", p, len(routes))
		}
	}
	if rings == 0 {
		t.Error("no position had a ring, so rings went untested")
	}
}

func TestPerftCountsTwoPliesAsTheMoveListsDo(t *testing.T) {
	for seed := range 5000 {
		p := anyPosition.Example(seed)
		want := 0
		for _, m := range p.Moves() {
			for _, reply := range p.Play(m).Moves() {
				want += len(m.Routes()) * len(reply.Routes())
			}
		}
		if got := p.Perft(2); got != uint64(want) {
			t.Fatalf("%v: perft 2 is %d, want %d", p, got, want)
		}
	}
}

func TestFlipAndFENKeepThePosition(t *testing.T) {
	for seed := range 1000 {
		p := anyPosition.Example(seed)
		if flipped := p.Flip(); flipped.Flip() != p || flipped.Turn() == p.Turn() || flipped.Perft(3) != p.Perft(3) {
			t.Fatalf("%v flips to %v", p, flipped)
		}
		if read, err := board.ParseFEN(p.String()); err != nil || read != p {
			t.Fatalf("%v reads back as %v, %v", p, read, err)
		}
	}
}

func TestHashesDiffer(t *testing.T) {
	seen := map[uint64]board.Position{}
	var visit func(p board.Position, depth int)
	visit = func(p board.Position, depth int) {
		if other, ok := seen[p.Hash()]; ok && other != p {
			t.Fatalf("%v and %v share a hash", p, other)
		}
		seen[p.Hash()] = p
		for _, m := range p.Moves() {
			if depth > 0 {
				visit(p.Play(m), depth-1)
				visit(p.Play(m).Pass(), 0)
			}
		}
	}
	for seed := range 100 {
		visit(anyPosition.Example(seed), 3)
	}
}
