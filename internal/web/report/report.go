// Package report writes reviewed games, or a player's summary, as one web page
// that needs no other file: the pages of "kelso annotate --html".
package report

import (
	"bytes"
	_ "embed" // for the page's parts
	"encoding/json"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
	"github.com/kelso-checkers/kelso/internal/web/widgets"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.js
	pageScript string
)

// pageGame is what page.js reads.
type pageGame struct {
	Number int `json:"number"`
	tree.View
}

// Task reviews games and writes their page. Each game is a data element of its
// own, so that the page is written as the games finish.
func Task(engines analysis.Engines, settings review.Settings) (batch.Task, error) {
	task := review.NewTask(engines, settings, func(item batch.Item, branches []review.Branch) ([]byte, error) {
		game := pageGame{item.Index, tree.Show(item.Game)}
		addChances(game.Moves, branches[0].Moves)
		return dataElement("game", game)
	})
	task.Refused = func(item batch.Item) []byte {
		element, _ := dataElement("refusal", withoutFolder(item.Refusal)) // a string always encodes
		return element
	}
	task.Footer = []byte("</body>\n</html>\n")
	var err error
	task.Header, err = pageHeader(settings.Limits)
	return task, err
}

func addChances(nodes []tree.Node, moves []review.Move) {
	for i, m := range moves {
		odds := m.Played.Chances
		if m.Position.Turn() == board.White {
			odds = odds.Opposite()
		}
		if judgement := nodes[i].Review; judgement != nil {
			judgement.Chances = &[3]float64{odds.Win, odds.Draw, odds.Loss}
		}
	}
}

// withoutFolder keeps the author's folders out of a page that is meant to be passed on.
func withoutFolder(refusal *pdn.Error) string {
	if refusal.File == "" {
		return refusal.Error()
	}
	return strings.ReplaceAll(refusal.Error(), refusal.File, filepath.Base(refusal.File))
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
