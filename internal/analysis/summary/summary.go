// Package summary is one player's report over many games: results by ballot and
// colour, mistakes by phase, and the positions in which they went wrong more than once.
package summary

import (
	"cmp"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Summary is the report, as JSON has it.
type Summary struct {
	Names []string `json:"names"` // as the games spell the player's, the commonest first
	Limit string   `json:"limit"`
	// Copies counts the records that were left out, lest all of a game's mistakes seem repeated.
	Copies int     `json:"copies"`
	Total  Results `json:"total"`
	ByColour
	Ballots  []Ballot  `json:"ballots"`
	Phases   []Phase   `json:"phases"`
	Repeated []Trouble `json:"repeated"` // the commonest first
}

// Results counts games by how they ended for the player.
type Results struct {
	Games      int `json:"games"`
	Wins       int `json:"wins"`
	Draws      int `json:"draws"`
	Losses     int `json:"losses"`
	Unfinished int `json:"unfinished"`
}

// ByColour is the player's results with each colour.
type ByColour struct {
	Black Results `json:"black"`
	White Results `json:"white"`
}

// Ballot is the results in one three-move opening. Number 0 stands for all games that have none.
type Ballot struct {
	Number int    `json:"ballot"`
	Moves  string `json:"moves,omitempty"`
	Name   string `json:"name,omitempty"`
	ByColour
}

// Trouble is a position in which the player made a mistake.
type Trouble struct {
	Position board.Position `json:"fen"`
	Times    int            `json:"times"`
	BestMove string         `json:"bestmove"`
	BestPV   []string       `json:"best_pv"`
	Mistakes []Mistake      `json:"mistakes"`
}

// Mistake is a wrong move, and each time that it was played.
type Mistake struct {
	Refuted
	Games []Occasion `json:"games"`
}

// Refuted is a review's verdict on a wrong move.
type Refuted struct {
	Move       string   `json:"move"`
	Mark       string   `json:"mark"`
	Refutation []string `json:"refutation"`
	Reason     string   `json:"reason,omitempty"`
}

// Occasion is where a move was played.
type Occasion struct {
	pdn.Place
	Ply      int    `json:"ply"`
	Number   int    `json:"-"` // of the move, as the game has it
	Opponent string `json:"opponent"`
}

// JSON returns the summary as one line.
func (s Summary) JSON() ([]byte, error) { return batch.JSONLine(s) }

func summarise(names []string, games []gameRecord, limits engine.Limits) Summary {
	s := Summary{Names: names, Limit: analysis.DescribeLimits(limits), Phases: newPhases(), Repeated: []Trouble{}}
	byBallot, troubles := map[int]ByColour{}, map[board.Position]*Trouble{}
	byPlay := map[string][]gameRecord{}
	for _, game := range games {
		if !slices.Contains(names, game.Sides[board.Black].Name) && !slices.Contains(names, game.Sides[board.White].Name) {
			continue
		}
		if slices.ContainsFunc(byPlay[game.Play], game.isCopyOf) {
			s.Copies++
			continue
		}
		byPlay[game.Play] = append(byPlay[game.Play], game)
		for _, colour := range []board.Color{board.Black, board.White} {
			side := game.Sides[colour]
			if !slices.Contains(names, side.Name) {
				continue
			}
			outcome, inBallot := collection.OutcomeFor(colour, pdn.ParseResult(game.Result)), byBallot[game.Ballot]
			s.Total.count(outcome)
			s.of(colour).count(outcome)
			inBallot.of(colour).count(outcome)
			byBallot[game.Ballot] = inBallot
			for i, marks := range side.Phases {
				s.Phases[i].add(marks)
			}
			for _, m := range side.Mistakes {
				troubles[m.Position] = cmp.Or(troubles[m.Position], &Trouble{Position: m.Position})
				number := (m.Ply + 2 - int(colour)) / 2 // White may have moved first
				troubles[m.Position].add(m, Occasion{game.Place, m.Ply, number, game.Sides[colour.Other()].Name})
			}
		}
	}
	s.Ballots = ballotsOf(byBallot)
	for _, t := range troubles {
		if t.Times > 1 {
			s.Repeated = append(s.Repeated, *t)
		}
	}
	slices.SortFunc(s.Repeated, func(a, b Trouble) int {
		return cmp.Or(b.Times-a.Times, b.Position.Count()-a.Position.Count(), cmp.Compare(a.Position.String(), b.Position.String()))
	})
	return s
}

func (c *ByColour) of(colour board.Color) *Results {
	if colour == board.Black {
		return &c.Black
	}
	return &c.White
}

func (r *Results) count(outcome board.Value) {
	r.Games++
	switch outcome {
	case board.Win:
		r.Wins++
	case board.Draw:
		r.Draws++
	case board.Loss:
		r.Losses++
	default:
		r.Unfinished++
	}
}

// ballotsOf lists the ballots by number, and the other games last.
func ballotsOf(results map[int]ByColour) (list []Ballot) {
	for _, b := range ballots.Ballots() {
		if played, ok := results[b.Number]; ok {
			list = append(list, Ballot{b.Number, b.String(), b.Name, played})
		}
	}
	if played, ok := results[0]; ok {
		list = append(list, Ballot{ByColour: played})
	}
	return list
}

func (t *Trouble) add(m mistakeRecord, at Occasion) {
	played := func(move string) int {
		return slices.IndexFunc(t.Mistakes, func(other Mistake) bool { return other.Move == move })
	}
	if t.Times++; played(m.Move) < 0 {
		t.Mistakes = append(t.Mistakes, Mistake{Refuted: m.Refuted})
	}
	// Each game's review sees a little differently: keep the one that has most to say.
	mistake := &t.Mistakes[played(m.Move)]
	if mistake.Games = append(mistake.Games, at); mistake.Reason == "" && m.Reason != "" {
		mistake.Refuted = m.Refuted
	}
	if t.BestMove == "" || played(t.BestMove) >= 0 {
		t.BestMove, t.BestPV = m.BestPV[0], m.BestPV
	}
}
