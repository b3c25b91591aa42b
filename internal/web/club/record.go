package club

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

func newRecord(played *board.Game, players [2]Player, clock *clock) *pdn.Game {
	record := pdn.NewGame(played)
	record.SetTag("Event", "Casual game")
	record.SetTag("Date", time.Now().Format("2006.01.02"))
	for side, player := range players {
		name := "?"
		if player.isEngine() {
			name = player.Name
		}
		record.SetTag(board.Color(side).String(), name)
	}
	record.SetResult(pdn.NoResult)
	if clock != nil {
		record.SetTag("Event", "Timed game")
		record.SetTag("TimeControl", fmt.Sprintf("%g+%g", clock.left[board.Black].Seconds(), clock.increment.Seconds()))
	}
	return record
}

func recordedGame(record *pdn.Game) *Game {
	played := record.Replay()
	return &Game{
		players: [2]Player{{Name: playerName(record, board.Black)}, {Name: playerName(record, board.White)}},
		title:   occasion(record),
		loaded:  true,
		played:  played,
		record:  record,
		ending:  recordedEnding(record.Result(), played),
	}
}

// PDN returns the game so far. A loaded game keeps its tags, comments and variations.
func (g *Game) PDN() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.pdn()
}

func (g *Game) result() pdn.Result {
	if g.ending == nil {
		return pdn.NoResult
	}
	return g.ending.result
}

func (g *Game) pdn() string {
	record := *g.record
	record.Tags = slices.Clone(record.Tags)
	if g.ending == nil {
		record.SetResult(pdn.NoResult)
		record.Tags = slices.DeleteFunc(record.Tags, func(tag pdn.Tag) bool { return tag.Name == "Termination" })
	} else if g.ending.result != record.Result() {
		record.SetResult(g.ending.result)
		record.SetTag("Termination", g.ending.Text)
	}
	return record.String()
}

// Describe returns a line by which to pick a record out of a collection.
func Describe(record *pdn.Game) string {
	var players, result string
	if known(record.Player(board.Black)) != "" || known(record.Player(board.White)) != "" {
		players = playerName(record, board.Black) + " – " + playerName(record, board.White)
	}
	if record.Result() != pdn.NoResult {
		result = record.Result().String()
	}
	return cmp.Or(joinKnown(players, occasion(record), result), "Untitled")
}

func playerName(record *pdn.Game, side board.Color) string {
	return cmp.Or(known(record.Player(side)), side.String())
}

func occasion(record *pdn.Game) string {
	return joinKnown(cmp.Or(record.Tag("Event"), record.Label), strings.TrimRight(record.Tag("Date"), ".-?"))
}

// known returns a tag's value, or "" for PDN's signs of an unknown one.
func known(value string) string {
	if strings.Trim(value, "?-. ") == "" {
		return ""
	}
	return value
}

func joinKnown(values ...string) string {
	return strings.Join(slices.DeleteFunc(values, func(value string) bool { return known(value) == "" }), ", ")
}
