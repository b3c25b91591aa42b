package review

import (
	"bytes"
	_ "embed" // for the page's parts
	"encoding/json"
	"html/template"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/widgets"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.js
	pageScript string
)

// pageGame and pageMove are what page.js reads.
type pageGame struct {
	Number int        `json:"number"`
	Black  string     `json:"black"`
	White  string     `json:"white"`
	About  []string   `json:"about"`
	Result string     `json:"result"`
	Start  string     `json:"start"`
	Notes  []string   `json:"notes,omitempty"`
	Moves  []pageMove `json:"moves"`
}

type pageMove struct {
	Move     string         `json:"move"`
	After    string         `json:"after"`
	Score    analysis.Score `json:"score"`
	Chances  [3]float64     `json:"chances"` // Black wins, draw, White wins
	Mark     string         `json:"mark,omitempty"`
	UserMark string         `json:"userMark,omitempty"`
	Losing   bool           `json:"losing,omitempty"`
	Better   *pageLine      `json:"better,omitempty"`
	Notes    []string       `json:"notes,omitempty"`
}

type pageLine struct {
	Score analysis.Score `json:"score"`
	Moves []string       `json:"moves"`
	After []string       `json:"after"`
}

// HTMLTask writes one page that needs no other file. Each game is a data
// element of its own, so that the page is written as the games finish.
func HTMLTask(engines analysis.Engines, limits engine.Limits) (batch.Task, error) {
	task := newTask(engines, limits, func(item batch.Item, moves []Move) ([]byte, error) {
		return dataElement("game", newPageGame(item, moves))
	})
	task.Refused = func(item batch.Item) []byte {
		element, _ := dataElement("refusal", item.Refusal.Error()) // a string always encodes
		return element
	}
	task.Footer = []byte("</body>\n</html>\n")
	var err error
	task.Header, err = pageHeader(limits)
	return task, err
}

func pageHeader(limits engine.Limits) ([]byte, error) {
	head, err := widgets.Inline(pageScript)
	if err != nil {
		return nil, err
	}
	page, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, map[string]any{"Head": head, "Limits": analysis.DescribeLimits(limits)})
	return out.Bytes(), err
}

// dataElement is safe for any text, because Marshal escapes every < and &.
func dataElement(class string, data any) ([]byte, error) {
	encoded, err := json.Marshal(data)
	return slices.Concat([]byte(`<script type="application/json" class="`+class+`">`), encoded, []byte("</script>\n")), err
}

func newPageGame(item batch.Item, moves []Move) pageGame {
	game := item.Game
	page := pageGame{
		Number: item.Index, Black: game.Player(board.Black), White: game.Player(board.White), About: []string{},
		Result: game.Result().String(), Start: game.Start.String(),
		Notes: noteTexts(game.Main.Notes, 0), Moves: make([]pageMove, len(moves)),
	}
	for _, text := range []string{game.Label, game.Tag("Event"), game.Tag("Site"), game.Tag("Date")} {
		if strings.Trim(text, "?.- ") != "" {
			page.About = append(page.About, text)
		}
	}
	for i, m := range moves {
		ply := &game.Main.Plies[i]
		removeOwnNotes(ply)
		page.Moves[i] = newPageMove(m)
		page.Moves[i].UserMark, page.Moves[i].Notes = ply.Mark, noteTexts(ply.Notes, i+int(game.Start.Turn()))
	}
	return page
}

func newPageMove(m Move) pageMove {
	played, odds := m.Played.Moves[0], m.Played.Chances
	if m.Position.Turn() == board.White {
		odds = odds.Opposite()
	}
	move := pageMove{
		Move: played.String(), After: m.Position.Play(played).String(), Score: analysis.Score(m.Played.Score),
		Chances: [3]float64{odds.Win, odds.Draw, odds.Loss}, Mark: m.Mark, Losing: m.Losing,
	}
	if m.Mark != "" {
		move.Better = &pageLine{Score: analysis.Score(m.Best.Score), Moves: analysis.MoveTexts(m.Best.opening())}
		position := m.Position
		for _, next := range m.Best.opening() {
			position = position.Play(next)
			move.Better.After = append(move.Better.After, position.String())
		}
	}
	return move
}

// noteTexts returns the user's comments and variations on a ply, as prose.
func noteTexts(notes []pdn.Note, ply int) (texts []string) {
	for _, note := range notes {
		switch note.Kind {
		case pdn.CommentNote:
			texts = append(texts, note.Text)
		case pdn.VariationNote:
			texts = append(texts, "("+note.Line.Text(ply)+")")
		}
	}
	return texts
}
