package summary

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// gameRecord is what a summary needs of a game. A stopped job goes on from a file of these.
type gameRecord struct {
	pdn.Place
	Sides  [2]sideRecord `json:"sides"` // by colour
	Result string        `json:"result,omitempty"`
	Ballot int           `json:"ballot,omitempty"`
	Date   string        `json:"date,omitempty"`
	Play   string        `json:"play,omitempty"` // a digest of the start, the moves and the result
}

func playOf(game *pdn.Game) string {
	text := fmt.Append(nil, game.Start, game.Replay().Moves(), game.Result())
	return fmt.Sprintf("%.12x", sha256.Sum256(text))
}

// isCopyOf reports whether two records with the same play are of one game.
func (g gameRecord) isCopyOf(other gameRecord) bool {
	for colour, side := range g.Sides {
		if name := other.Sides[colour].Name; name != side.Name && !collection.MayBeOnePerson(name, side.Name) {
			return false
		}
	}
	return g.Date == other.Date || g.Date == "" || other.Date == ""
}

// sideRecord has only the name, unless the game was reviewed.
type sideRecord struct {
	Name     string          `json:"name"`
	Phases   [phases]Marks   `json:"phases,omitzero"`
	Mistakes []mistakeRecord `json:"mistakes,omitempty"`
}

type mistakeRecord struct {
	Position board.Position `json:"fen"`
	Ply      int            `json:"ply"`
	BestPV   []string       `json:"best_pv"`
	Refuted
}

func namesOf(game *pdn.Game) gameRecord {
	return gameRecord{Sides: [2]sideRecord{{Name: game.Player(board.Black)}, {Name: game.Player(board.White)}}}
}

// mayPlayIn reports whether a game is worth a review. Whose it is can be told only from all the names.
func (r Request) mayPlayIn(game *pdn.Game) bool {
	return slices.ContainsFunc(r.Names, func(typed string) bool {
		return collection.MayBeOnePerson(typed, game.Player(board.Black)) || collection.MayBeOnePerson(typed, game.Player(board.White))
	})
}

// task reviews the player's games, and adds a record of every game to a list.
func (r Request) task(engines analysis.Engines, games *[]gameRecord) batch.Task {
	titles := ballots.NewTitles()
	task := review.NewTask(engines, review.Settings{Limits: r.Limits}, func(item batch.Item, branches []review.Branch) ([]byte, error) {
		record := namesOf(item.Game)
		record.Place, record.Result, record.Ballot = item.Game.Place, item.Game.Result().String(), titles.Of(item.Game.Replay()).Ballot
		record.Date, record.Play = item.Game.Tag("Date"), playOf(item.Game)
		for _, m := range branches[0].Moves {
			record.Sides[m.Position.Turn()].add(m)
		}
		return batch.JSONLine(record)
	})
	work, weigh := task.Work, task.Weigh
	task.Work = func(ctx context.Context, item batch.Item) ([]byte, error) {
		if r.mayPlayIn(item.Game) {
			return work(ctx, item)
		}
		return batch.JSONLine(namesOf(item.Game))
	}
	task.Weigh = func(game *pdn.Game) int64 {
		if r.mayPlayIn(game) {
			return weigh(game)
		}
		return 0
	}
	task.InOrder = func(output []byte) []byte {
		var record gameRecord
		if json.NewDecoder(bytes.NewReader(output)).Decode(&record) == nil { // as written above, and under a checksum since
			*games = append(*games, record)
		}
		return output
	}
	return task
}

func (s *sideRecord) add(m review.Move) {
	s.Phases[phaseOf(m.Position)].count(m)
	if !m.Holds() {
		refuted := Refuted{m.Played.Moves[0].String(), m.Mark, finding.MoveTexts(m.Refutation.Moves), m.Refutation.Reason}
		s.Mistakes = append(s.Mistakes, mistakeRecord{m.Position, m.Ply, finding.MoveTexts(m.Best.Moves), refuted})
	}
}

// checkNames refuses a wrong name before any search, unless an input can be read only once.
func (r Request) checkNames(ctx context.Context, inputs []batch.Input) error {
	var games []gameRecord
	for _, in := range inputs {
		if info, err := os.Stat(in.File); in.File == textfile.Stdin || err == nil && !info.Mode().IsRegular() {
			return nil
		}
		for game, refusal := range (pdn.Files{Encoding: in.Encoding}).Read(ctx, in.File, nil) {
			if refusal == nil {
				games = append(games, namesOf(game))
			} else if refusal.Line == 0 {
				return refusal
			}
		}
	}
	_, err := r.spellings(games)
	return cmp.Or(ctx.Err(), err)
}

// spellings returns the names that the player has in the games.
func (r Request) spellings(games []gameRecord) (names []string, err error) {
	roster := collection.Roster{}
	for _, game := range games {
		for _, side := range game.Sides {
			roster[side.Name]++
		}
	}
	for _, typed := range r.Names {
		found, err := roster.Spellings(typed)
		if err != nil {
			return nil, err
		}
		names = append(names, slices.DeleteFunc(found, func(name string) bool { return slices.Contains(names, name) })...)
	}
	return names, nil
}
