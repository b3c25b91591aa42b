package board

import (
	"fmt"
	"strings"
)

// Diagram draws the board as lines of text, with Black at the bottom and the
// square numbers alongside. Men are b and w, kings B and W.
func (p Position) Diagram() string {
	const edge = "+-----------------+\n"
	var text strings.Builder
	text.WriteString(edge)
	for row := 7; row >= 0; row-- {
		pieces, numbers := []byte(strings.Repeat(" ", 16)), ""
		indent := row % 2
		for i := range 4 {
			square := Square(row*4 + 4 - i)
			pieces[4*i+2*indent] = ".bBwW"[p.At(square)]
			numbers += fmt.Sprintf("%4d", square)
		}
		fmt.Fprintf(&text, "| %s| %s%s\n", pieces, strings.Repeat("  ", indent), numbers)
	}
	text.WriteString(edge)
	return text.String()
}
