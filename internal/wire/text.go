package wire

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

const (
	// longestTime is as good as for ever, and leaves room for arithmetic on a clock.
	longestTime = 365 * 24 * time.Hour
	// ShortestTime stands for no time at all, where zero would mean no limit.
	ShortestTime = time.Nanosecond
)

// CutWord splits off the first word, in lower case, and leaves the rest as it was written.
func CutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		end = len(text)
	}
	return strings.ToLower(text[:end]), strings.TrimSpace(text[end:])
}

// ParseCount reads a whole number, which may be written as 10000.0 or 1e4. One
// too great to matter is taken as very great.
func ParseCount[N int | uint64](name, text string, least N) (N, error) {
	count, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || err == nil && math.IsInf(count, 0) || count != math.Trunc(count) || count < float64(least) {
		return 0, fmt.Errorf("%s must be a whole number from %d up, not %q", name, least, excerpt.Of(text))
	}
	if _, isInt := any(least).(int); isInt {
		return N(min(count, math.MaxInt32)), nil
	}
	return N(min(count, 1<<62)), nil
}

// ReadCount is [ParseCount] for a host, which keeps what it had if the text is no count.
func ReadCount[N int | uint64](count *N, text string) {
	// Counts are summed over a match, so an absurd one must not overflow.
	if read, err := ParseCount("", text, N(0)); err == nil && uint64(read) < 1<<48 {
		*count = read
	}
}

// Field writes a label and its number, unless that is zero.
func Field[N int | int64 | uint64](label string, number N) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprint(label, number)
}

// ParseTime reads a number of units, which may have a fraction or be negative.
func ParseTime(name, text string, unit time.Duration) (time.Duration, error) {
	units, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(units) || math.IsInf(units, 0) {
		unitName := map[time.Duration]string{time.Millisecond: "milliseconds", time.Second: "seconds"}[unit]
		return 0, fmt.Errorf("%s must be a number of %s, not %q", name, unitName, excerpt.Of(text))
	}
	return time.Duration(min(max(math.Round(units*float64(unit)), -float64(longestTime)), float64(longestTime))), nil
}

// Seconds writes a time as a number of seconds.
func Seconds(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) }

// FormatMoves lists moves, with a space between them.
func FormatMoves(moves []board.Move, format func(board.Move) string) string {
	texts := make([]string, len(moves))
	for i, m := range moves {
		texts[i] = format(m)
	}
	return strings.Join(texts, " ")
}

// ParseGame returns the game that begins at start and goes on with the listed moves.
func ParseGame(start board.Position, moves string, parse func(board.Position, string) (board.Move, error)) (*board.Game, error) {
	game := board.NewGame(start)
	for text := range strings.FieldsSeq(moves) {
		m, err := parse(game.Position(), text)
		if err == nil {
			err = game.Play(m)
		}
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", game.Plies()+1, err)
		}
	}
	return game, nil
}

// NewPosition returns the position with the given piece on each square, from square 1.
func NewPosition(pieces [32]board.Piece, turn board.Color) (board.Position, error) {
	var sets [board.WhiteKing + 1]uint32
	for i, piece := range pieces {
		sets[piece] |= 1 << i
	}
	blackKings, whiteKings := sets[board.BlackKing], sets[board.WhiteKing]
	return board.NewPosition(sets[board.BlackMan]|blackKings, sets[board.WhiteMan]|whiteKings, blackKings|whiteKings, turn)
}
