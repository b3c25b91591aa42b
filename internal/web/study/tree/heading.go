package tree

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Heading is what a game goes by.
type Heading struct {
	// Title is the players, or the event if they have no names.
	Title string `json:"title"`
	// About is the rest that is known: event, site, date and result.
	About string `json:"about"`
}

// HeadingOf returns a game's heading.
func HeadingOf(game *pdn.Game) Heading {
	parts := []string{players(game), game.Label, game.Tag("Event"), game.Tag("Site"), strings.TrimRight(game.Tag("Date"), ".-?")}
	parts = slices.Compact(slices.DeleteFunc(parts, isUnknown))
	if len(parts) == 0 {
		parts = []string{nameByPosition(game.Start)}
	}
	if result := game.Result(); result != pdn.NoResult {
		parts = append(parts, resultWords[result])
	}
	return Heading{Title: parts[0], About: strings.Join(parts[1:], " · ")}
}

// nameByPosition names a position that was set up as the books do: "White to play: Black 5 12 K17, White 19 27".
func nameByPosition(start board.Position) string {
	if start == board.Start() {
		return "Untitled"
	}
	fields := strings.Split(strings.ReplaceAll(start.String(), ",", " "), ":") // the turn, then W and B with their squares
	return fmt.Sprintf("%v to play: Black %s, White %s", start.Turn(), cmp.Or(fields[2][1:], "none"), cmp.Or(fields[1][1:], "none"))
}

var resultWords = [...]string{pdn.BlackWins: "Black wins", pdn.WhiteWins: "White wins", pdn.Drawn: "drawn"}

func players(game *pdn.Game) string {
	black, white := PlayerName(game, board.Black), PlayerName(game, board.White)
	if black == "" && white == "" {
		return ""
	}
	return cmp.Or(black, "Black") + " – " + cmp.Or(white, "White")
}

// PlayerName returns who played a side, or "" if the game gives no more than a colour.
func PlayerName(game *pdn.Game, side board.Color) string {
	name := strings.TrimSpace(game.Player(side))
	if isUnknown(name) || slices.Contains([]string{"black", "red", "white"}, strings.ToLower(name)) {
		return ""
	}
	return name
}

// isUnknown recognises PDN's signs for a value that is not known.
func isUnknown(value string) bool { return strings.Trim(value, "?-. ") == "" }
