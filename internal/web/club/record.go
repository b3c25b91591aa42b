package club

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// PDN returns the game so far. A loaded game keeps its tags, comments and variations.
func (g *Game) PDN() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.checkFlag()
	return g.timedRecord().String()
}

// ForStudy returns a copy of the game's record, unless the game is live between people.
func (g *Game) ForStudy() (*pdn.Game, error) {
	if _, err := g.finishedOrCasual(); err != nil {
		return nil, err
	}
	var text string
	g.locked(func() { text = g.record().String() }) // clock times would crowd the study's comments
	return readRecord(text)
}

// timedRecord is record, with the mover's clock after each move.
func (s *state) timedRecord() *pdn.Game {
	record := s.record()
	if s.Clock == nil {
		return record
	}
	plies := record.Main.Plies[s.FixedPlies:]
	for n := range plies {
		if s.Clock.Run == "" && s.Ending != nil && !s.Ending.onBoard() && n == len(plies)-2 {
			continue // 0.2.0 wrote the time at the game's end over it
		}
		seconds := s.Clock.afterPress(n, s.played.PositionAt(s.FixedPlies+n).Turn()) / 1000
		plies[n].Notes = []pdn.Note{pdn.Comment(fmt.Sprintf("[%%clk %d:%02d:%02d]", seconds/3600, seconds/60%60, seconds%60))}
	}
	return record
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
