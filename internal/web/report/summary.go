package report

import (
	"bytes"
	_ "embed" // for the template
	"html/template"
	"io/fs"
	"path/filepath"

	"github.com/kelso-checkers/kelso/internal/analysis/diagram"
	"github.com/kelso-checkers/kelso/internal/analysis/summary"
	"github.com/kelso-checkers/kelso/internal/web/widgets"
)

//go:embed summary.html
var summaryTemplate string

// Summary returns a player's report as a page, which has no script and can be printed.
func Summary(s summary.Summary) ([]byte, error) {
	style, err := fs.ReadFile(widgets.Files(), "assets/widgets.css")
	if err != nil {
		return nil, err
	}
	page, err := template.New("summary").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(style) },
		"diagram": diagramOf,
		"where": func(at summary.Occasion) string {
			at.File = filepath.Base(at.File) // the page is meant to be passed on
			return at.Describe()
		},
	}).Parse(summaryTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, s)
	return out.Bytes(), err
}

// diagramOf draws a position from the player's side, with an arrow for the better move.
func diagramOf(t summary.Trouble) (template.HTML, error) {
	arrow, err := diagram.ParseArrow(t.BestMove)
	if err != nil {
		return "", err
	}
	picture, err := diagram.Diagram{Position: t.Position, Bottom: t.Position.Turn(), Numbers: true, Arrows: []diagram.Arrow{arrow}}.Picture()
	return template.HTML(picture.SVG(diagram.DefaultPixels)), err // it holds no text of a user's
}
