package calibrate

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// RunKnown is [Gathering.Run] for positions whose values others have found,
// given as lines of a FEN and a value. Games seldom reach a fortress, and a
// play-out from the opening is too long to trust.
func (g Gathering) RunKnown(ctx context.Context, r io.Reader, w io.Writer) error {
	observer, err := newEngine("")
	if err != nil {
		return err
	}
	defer observer.Close()
	random, lines := rand.New(rand.NewPCG(g.Seed, 0)), bufio.NewScanner(r)
	for number := 1; lines.Scan(); number++ {
		position, value, err := parseKnown(lines.Text())
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		c := Case{position.String(), value, true, g.observe(ctx, observer, position, random)}
		if err = ctx.Err(); err == nil && len(c.Observations) > 0 {
			err = json.NewEncoder(w).Encode(c)
		}
		if err != nil {
			return err
		}
	}
	return lines.Err()
}

func parseKnown(line string) (board.Position, board.Value, error) {
	fields := strings.Fields(line)
	for value := board.Loss; value <= board.Win && len(fields) >= 2; value++ {
		if fields[1] == value.String() {
			position, err := board.ParseFEN(fields[0])
			return position, value, err
		}
	}
	return board.Position{}, board.Unknown, fmt.Errorf("%q is not a FEN followed by win, draw or loss", line)
}
