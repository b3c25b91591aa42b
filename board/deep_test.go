//go:build integration

package board_test

import (
	"testing"

	"github.com/kelso-checkers/kelso/board"
)

// Depth 12 is the first at which a ring's two directions change the count.
func TestDeepPerft(t *testing.T) {
	for depth := 11; depth < len(publishedPerft); depth++ {
		if got := board.Start().Perft(depth); got != publishedPerft[depth] {
			t.Errorf("perft %d is %d, want %d", depth, got, publishedPerft[depth])
		}
	}
}
