package study

import (
	"bytes"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/diagram"
)

func TestFactsAndAnalysisAreThoseOfThePlace(t *testing.T) {
	c := newClient(t)
	opening, ending := c.create("9-13 (11-15 23-18) *"), c.create(`[FEN "W:W19,27,31:B5,12,17"] 19-16 12x19 *`)
	for request, want := range map[string]string{
		opening.ID + "/facts?at=1.1.2": `"name":"Cross"`,
		opening.ID + "/facts":          `"tables":[]`,
		ending.ID + "/facts?at=2":      `"tables":[{"move":"27-23","result":"win"},{"move":`,
		ending.ID + "/analysis?at=2":   `"verdict":"White wins"`,
	} {
		if got := c.send("GET /api/studies/"+request, "", nil).Body.String(); !strings.Contains(got, want) {
			t.Errorf("%s: got %.300s, want %s", request, got, want)
		}
	}
	c.refused("GET /api/studies/"+ending.ID+"/analysis?at=9", "", nil, 422, "has no move")
}

func TestDiagramIsTheCommandsPicture(t *testing.T) {
	c := newClient(t)
	want, err := diagram.Diagram{
		Position: board.Start(), Bottom: board.White, Numbers: true, Print: true, Arrows: []diagram.Arrow{{11, 15}}, Caption: "<b>",
	}.Picture()
	if err != nil {
		t.Fatal(err)
	}
	const route = "GET /api/diagram?fen=B:W21-32:B1-12"
	if got := c.send(route+"&bottom=white&numbers&print&arrow=11-15&caption=%3Cb%3E", "", nil); !bytes.Equal(got.Body.Bytes(), want.SVG(diagram.DefaultPixels)) {
		t.Errorf("got %d %.200s", got.Code, got.Body)
	}
	if got := c.send(route+"&format=png", "", nil); !bytes.HasPrefix(got.Body.Bytes(), []byte("\x89PNG")) {
		t.Errorf("got %d %.200q", got.Code, got.Body)
	}
	c.refused(route+"&arrow=11-40", "", nil, 422, "not an arrow")
	c.refused(route+"&format=gif", "", nil, 400, "svg or png")
	c.refused("GET /api/position?fen=W:W1:B2", "", nil, 422, "1")
}
