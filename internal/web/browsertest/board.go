//go:build integration

package browsertest

import (
	"encoding/json"
	"fmt"
)

// Square returns the selector of a square of the board, with a mark such as ".target" or with "".
func Square(number int, mark string) string {
	return fmt.Sprintf(`.board[data-fen] .square[data-square="%d"]%s .cloth`, number, mark)
}

// AwaitPosition waits for the board to show a position.
func (b *Tab) AwaitPosition(fen string) {
	b.Helper()
	b.Await(`document.querySelector(".board[data-fen]")?.dataset.fen === %q`, fen)
}

// AwaitMarks waits for a mark to be on exactly these squares, given in ascending order.
func (b *Tab) AwaitMarks(mark string, squares ...int) {
	b.Helper()
	want, err := json.Marshal(append([]int{}, squares...))
	b.must(err)
	b.Await(`JSON.stringify([...document.querySelectorAll(".square.%s")].map(e => +e.dataset.square)) === %q`, mark, want)
}

// ClickMove clicks a piece and then each landing square, once it is offered.
func (b *Tab) ClickMove(route ...int) {
	b.Helper()
	b.Click(Square(route[0], ".movable"))
	for _, landing := range route[1:] {
		b.Click(Square(landing, ".target"))
	}
}

// DragMove drags a piece through a move, letting go on each landing square.
func (b *Tab) DragMove(route ...int) {
	b.Helper()
	for hop, landing := range route[1:] {
		b.must(b.driver.drag(b.centre(Square(route[hop], ".movable")), b.centre(Square(landing, "")), false))
	}
}

// Swipe drags a piece with a finger.
func (b *Tab) Swipe(from, to int) {
	b.Helper()
	b.must(b.driver.drag(b.centre(Square(from, ".movable")), b.centre(Square(to, "")), true))
}
