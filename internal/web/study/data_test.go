//go:build integration

package study

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

func TestEveryRealGameSurvivesLoadAndSave(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(os.Getenv("KELSO_DATA"), "pdn", "*.pdn"))
	if len(files) == 0 {
		t.Fatal("KELSO_DATA must name the folder of reference data")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			content, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			c := newClient(t)
			id := c.upload(string(content)).ID
			var number, mostMoves, mostDepth, mostBytes int
			for original, refusal := range pdn.NewReader(bytes.NewReader(content), "").All() {
				number++
				from := source{Collection: id, Number: number}
				if refusal != nil && refusal.Partial == nil {
					c.refused("POST /api/studies", "", from, 422, fmt.Sprint("game ", number))
					continue
				}
				text := c.saved(call[struct{ ID string }](c, "POST /api/studies", "", from).ID)
				saved, err := readOne(text)
				if err != nil {
					t.Fatal(err)
				}
				if refusal != nil {
					original = refusal.Partial
				}
				checkKept(t, original, saved, refusal != nil)
				moves, depth := tree.Size(&saved.Main)
				mostMoves, mostDepth, mostBytes = max(mostMoves, moves), max(mostDepth, depth), max(mostBytes, len(text))
			}
			t.Logf("%d records, of at most %d moves, depth %d and %d bytes", number, mostMoves, mostDepth, mostBytes)
		})
	}
}

// checkKept allows a faulty game a last comment, which holds the rest of it.
func checkKept(t *testing.T, original, saved *pdn.Game, faulty bool) {
	t.Helper()
	for _, tag := range original.Tags {
		fen, err := board.ParseFEN(tag.Value)
		if !slices.Contains(saved.Tags, tag) && (err != nil || fen != saved.Start) {
			t.Errorf("%v: the tag %v is lost from %v", original.Place, tag, saved.Tags)
		}
	}
	got, want := outline(&saved.Main), outline(&original.Main)
	if got != want && (!faulty || !strings.HasPrefix(got, want)) {
		t.Errorf("%v: got %s\nwant %s", original.Place, got, want)
	}
}

// outline lists a line's moves, marks and notes without the help of the writer, which is under test.
func outline(line *pdn.Line) string {
	var out strings.Builder
	list := func(notes []pdn.Note) {
		for _, note := range notes {
			if note.Line != nil {
				fmt.Fprintf(&out, "(%s) ", outline(note.Line))
			} else if text := strings.TrimSpace(note.Text); text != "" {
				fmt.Fprintf(&out, "%q ", text)
			}
		}
	}
	list(line.Notes)
	for _, ply := range line.Plies {
		fmt.Fprint(&out, ply.Move, ply.Mark, " ")
		list(ply.Notes)
	}
	return out.String()
}
