package club

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

func recordedState(record *pdn.Game) state {
	played := record.Replay()
	return state{
		Title:  occasion(record),
		Seats:  [2]seat{{Name: playerName(record, board.Black)}, {Name: playerName(record, board.White)}},
		Begun:  true,
		Ending: recordedEnding(record.Result(), played),
		played: played,
		loaded: record,
	}
}

// PDN returns the game so far. A loaded game keeps its tags, comments and variations.
func (g *Game) PDN() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.checkFlag()
	return g.record().String()
}

// ForStudy returns a copy of the game's record, unless the game is live between people.
func (g *Game) ForStudy() (*pdn.Game, error) {
	if _, err := g.finishedOrCasual(); err != nil {
		return nil, err
	}
	return readRecord(g.PDN())
}

// record returns the game with its result. A loaded game's shares its notes.
func (s *state) record() *pdn.Game {
	var record *pdn.Game
	if s.loaded != nil {
		record = new(*s.loaded)
		record.Tags = slices.Clone(record.Tags)
	} else {
		record = s.newRecord()
	}
	if s.Ending == nil {
		record.SetResult(pdn.NoResult)
		record.Tags = slices.DeleteFunc(record.Tags, func(tag pdn.Tag) bool { return tag.Name == "Termination" })
	} else if s.loaded == nil || s.Ending.result() != record.Result() {
		record.SetResult(s.Ending.result())
		record.SetTag("Termination", s.Ending.Text)
	}
	return record
}

func (s *state) newRecord() *pdn.Game {
	record := pdn.NewGame(s.played)
	record.SetTag("Event", "Casual game")
	record.SetTag("Date", s.Created.Format("2006.01.02"))
	for side, seat := range s.Seats {
		record.SetTag(board.Color(side).String(), cmp.Or(seat.Name, "?"))
	}
	record.SetResult(pdn.NoResult)
	for side, seat := range s.Seats {
		if seat.isBot() { // a person may take any name
			record.SetTag(board.Color(side).String()+"Type", "program")
		}
	}
	if s.Clock != nil {
		record.SetTag("Event", "Timed game")
		record.SetTag("TimeControl", fmt.Sprintf("%g+%g", float64(s.Setup.ClockMS)/1000, float64(s.Setup.IncrementMS)/1000))
	}
	return record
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
