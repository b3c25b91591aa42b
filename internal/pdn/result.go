package pdn

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/kelso-checkers/kelso/board"
)

// Result is how a game ended.
type Result uint8

// The results. The first figure is always Black's, whoever moved first.
const (
	NoResult  Result = iota // *
	BlackWins               // 1-0
	WhiteWins               // 0-1
	Drawn                   // 1/2-1/2
)

// WinFor returns the result in which side wins.
func WinFor(side board.Color) Result {
	if side == board.Black {
		return BlackWins
	}
	return WhiteWins
}

// String returns the result as PDN writes it.
func (r Result) String() string { return [...]string{"*", "1-0", "0-1", "1/2-1/2"}[r] }

// Result returns what the Result tag says.
func (g *Game) Result() Result { return ParseResult(g.Tag("Result")) }

// SetResult sets the Result tag.
func (g *Game) SetResult(result Result) { g.SetTag("Result", result.String()) }

// CheckResult returns an error if the last position is lost by the rules and
// the Result tag says otherwise.
func (g *Game) CheckResult() error { return checkResult(g.Result(), g.Final()) }

func checkResult(stated Result, final board.Position) error {
	if stated == NoResult || final.HasMove() || stated == WinFor(final.Turn().Other()) {
		return nil
	}
	return fmt.Errorf("the result is %v, but %v is left with no move and has lost; 1-0 means that Black won", stated, final.Turn())
}

// doubleForfeit is the result of a game that both sides lost.
const doubleForfeit = "0-0"

// settleResult moves the terminator into the Result tag, unless that has a
// result. It returns a warning if the two conflict.
func (g *Game) settleResult(terminator string) error {
	if isFromPydraughts(g.Tags) {
		whiteFirst := strings.NewReplacer("2-0", "0-1", "0-2", "1-0")
		if terminator = whiteFirst.Replace(terminator); g.Tag("Result") != "" {
			g.SetTag("Result", whiteFirst.Replace(g.Tag("Result")))
		}
	}
	if terminator == "" {
		return nil
	}
	written := doubleForfeit
	if result := ParseResult(terminator); result != NoResult {
		written = result.String()
	}
	switch tagged := g.Result(); {
	case written == tagged.String() || written == g.Tag("Result"):
	case tagged != NoResult:
		return fmt.Errorf("the moves end with %s but the Result tag says %v; the tag is kept", written, tagged)
	case strings.Trim(g.Tag("Result"), "*? ") == "":
		g.SetTag("Result", written)
	default:
		g.Tags = slices.Insert(g.Tags, tagIndex(g.Tags, "Result"), Tag{"Result", written})
	}
	return nil
}

// ParseResult reads a result in any of its spellings. Other text is [NoResult].
func ParseResult(text string) Result {
	switch strings.Map(plainResultRune, text) {
	case "1-0", "2-0":
		return BlackWins
	case "0-1", "0-2":
		return WhiteWins
	case "1/2-1/2", "1-1", "½-½", "1/2", "½", "0.5-0.5", "0,5-0,5":
		return Drawn
	}
	return NoResult
}

func plainResultRune(r rune) rune {
	switch {
	case r == ' ':
		return -1
	case r == ':' || r > unicode.MaxASCII && strings.ContainsRune(dashes, r):
		return '-'
	}
	return r
}
