package widgets

import (
	"encoding/base64"
	"regexp"
	"strings"
	"testing"
)

func TestInlineResolvesEveryImport(t *testing.T) {
	head, err := Inline("import { Board } from \"../widgets/assets/board.js\";\n")
	if err != nil {
		t.Fatal(err)
	}
	imports := 0
	for _, url := range regexp.MustCompile(`base64,([^"]+)"`).FindAllStringSubmatch(string(head), -1) {
		source, err := base64.StdEncoding.DecodeString(url[1])
		if err != nil {
			t.Fatal(err)
		}
		for _, from := range regexp.MustCompile(`(?m)^import [^;]*"(.*)";`).FindAllSubmatch(source, -1) {
			imports++
			if !strings.Contains(string(head), `"`+string(from[1])+`":"data:`) {
				t.Errorf("the import map lacks %s", from[1])
			}
		}
	}
	if imports < 2 {
		t.Errorf("found %d imports, want the page's and the components' own", imports)
	}
}

func TestInlineRefusesUnknownImport(t *testing.T) {
	_, err := Inline("import { clock } from \"./clock.js\";\n")
	if err == nil || !strings.Contains(err.Error(), "clock.js") {
		t.Errorf("got %v, want an error that names clock.js", err)
	}
}
