package review

import (
	"strings"
	"testing"
)

func TestAReviewLeavesTheAuthorsMarkAsItWas(t *testing.T) {
	for written, want := range map[string]string{"": "", "!": "!", " $1": "!", " $2": "?", "(?)": "?", "??": "??", " $6": "?!", " $7": ""} {
		text := strings.Replace(thrownAway, "27-24", "27-24"+written, 1)
		for range 2 {
			game, _ := annotated(t, text)
			text = game.String()
			ply := &read(t, text).Main.Plies[2]
			if got := AuthorsMark(ply); got != want || IsTry(ply) != strings.HasPrefix(want, "?") {
				t.Errorf("%q: the author's mark is %q in\n%s", written, got, text)
			}
			// Kelso's mark goes beside the move, or else into its comment.
			if spelled := strings.Contains(text, "a blunder (??)"); spelled != (want != "") || want != "??" && spelled == (ply.Mark == Blunder) {
				t.Errorf("%q: got\n%s", written, text)
			}
		}
	}
}
