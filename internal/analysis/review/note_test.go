package review

import "testing"

func TestParseNote(t *testing.T) {
	for comment, want := range map[string]Note{
		"Kelso: -0.08":                {Score: "-0.08", Lead: -8},
		"Kelso: +1.20, a mistake (?)": {Score: "+1.20", Lead: 120, Words: "a mistake (?)", Mark: Mistake},
		"Kelso: White wins in 4, a blunder, the losing move; 9x18 was better": {
			Score: "White wins in 4", Lead: -winningLead, Words: "a blunder, the losing move", Mark: Blunder, Losing: true, Better: "9x18",
		},
		"Kelso: +0.10, but I doubt it": {},
	} {
		if got, ok := ParseNote(comment); got != want || ok != (want != Note{}) {
			t.Errorf("%q: got %+v and %v, want %+v", comment, got, ok, want)
		}
	}
}
