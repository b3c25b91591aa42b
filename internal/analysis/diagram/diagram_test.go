package diagram

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

func picture(t *testing.T, d Diagram) Picture {
	t.Helper()
	p, err := d.Picture()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// colorAt reads a PNG at a point that is given in squares from the board's top left corner.
func colorAt(t *testing.T, d Diagram, x, y float64) rgb {
	t.Helper()
	file, err := picture(t, d).PNG(width)
	if err != nil {
		t.Fatal(err)
	}
	image, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	r, g, b, _ := image.At(int(margin+x*cell), int(margin+y*cell)).RGBA()
	return rgb(r>>8<<16 | g>>8<<8 | b>>8)
}

func TestWhatStandsWhere(t *testing.T) {
	position, colors := testgames.Position(t, "B:WK29,32:B4"), screenColors()
	for _, c := range []struct {
		name string
		d    Diagram
		x, y float64
		want rgb
	}{
		{"4 is at Black's left hand", Diagram{}, 0.5, 7.5, colors.black.face},
		{"a king wears a crown", Diagram{}, 7.5, 0.5, colors.white.crown},
		{"a man does not", Diagram{}, 1.5, 0.5, colors.white.face},
		{"1 is empty", Diagram{}, 6.5, 7.5, colors.playing},
		{"the double corner is on the right", Diagram{}, 7.5, 7.5, colors.unused},
		{"29 is at White's left hand", Diagram{Bottom: board.White}, 0.5, 7.5, colors.white.crown},
		{"print leaves the playing squares white", Diagram{Print: true}, 6.5, 7.5, paper},
		{"an arrow passes every square", Diagram{Arrows: []Arrow{{1, 10, 3}}}, 4.5, 5.5, colors.arrow},
	} {
		c.d.Position = position
		if got := colorAt(t, c.d, c.x, c.y); got != c.want {
			t.Errorf("%s: colour %06x, want %06x", c.name, got, c.want)
		}
	}
}

func texts(t *testing.T, p Picture) []string {
	t.Helper()
	var svg struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal(p.SVG(400), &svg); err != nil {
		t.Fatal(err)
	}
	return svg.Texts
}

func TestACaptionStaysText(t *testing.T) {
	for _, caption := range []string{`</text><script>alert(1)</script>`, `Ñúñez & "Петров" ]]>`, "跳棋"} {
		if got := texts(t, picture(t, Diagram{Caption: caption})); !slices.Equal(got, []string{caption}) {
			t.Errorf("%q became %q", caption, got)
		}
	}
}

func TestALongCaptionIsWrappedWholeOrRefused(t *testing.T) {
	caption := strings.TrimSpace(strings.Repeat("White to play and win. ", 5))
	if lines := texts(t, picture(t, Diagram{Caption: caption})); len(lines) != 3 || strings.Join(lines, " ") != caption {
		t.Errorf("lines %q", lines)
	}
	word := strings.Repeat("w", 60)
	if lines := texts(t, picture(t, Diagram{Caption: word})); len(lines) != 3 || strings.Join(lines, "") != word {
		t.Errorf("lines %q", lines)
	}
	if _, err := (Diagram{Caption: strings.Repeat(caption, 4)}).Picture(); err == nil || !strings.Contains(err.Error(), "8 lines") {
		t.Errorf("error %v", err)
	}
}

func TestPNGRefusesALetterThatItCannotDraw(t *testing.T) {
	if _, err := picture(t, Diagram{Caption: "Jose\u0301 Петров"}).PNG(200); err != nil {
		t.Error(err)
	}
	if _, err := picture(t, Diagram{Caption: "跳棋"}).PNG(200); err == nil || !strings.Contains(err.Error(), "'跳'") {
		t.Errorf("error %v", err)
	}
}

func TestNumbers(t *testing.T) {
	if got := texts(t, picture(t, Diagram{Numbers: true})); len(got) != 32 || got[0] != "1" || got[31] != "32" {
		t.Errorf("numbers %q", got)
	}
}

func TestParseArrow(t *testing.T) {
	if got, err := ParseArrow("9x18X25"); err != nil || !slices.Equal(got, Arrow{9, 18, 25}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []string{"", "11", "11-11", "11-33", "0-4", "11-15-", "a-b", strings.Repeat("1-5-", 7) + "1"} {
		if got, err := ParseArrow(bad); err == nil {
			t.Errorf("%q gave %v", bad, got)
		}
	}
}

// The last caption is too long, so a page that was laid out before it was written would fail on that.
func TestSheetsAreWrittenAsTheyAreDrawn(t *testing.T) {
	diagrams := make([]Numbered, 3*sheetSize)
	diagrams[len(diagrams)-1].Caption = strings.Repeat("line\n", 9)
	var page strings.Builder
	err := Files{Name: "sheets.html"}.draw(t.Context(), &page, diagrams)
	if sheets := strings.Count(page.String(), "</svg>"); err == nil || sheets != 2 {
		t.Errorf("got %v after %d sheets", err, sheets)
	}
}
