package collection_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/analysis/collection"
)

func TestAPlayerIsFoundAsPeopleTypeTheName(t *testing.T) {
	roster := collection.Roster{
		"M Tinsley": 9, "MF Tinsley": 8, "Tinsley, Marion": 1, "E King": 2, "R King": 1, "Kingsrow": 1, "Ñúñez, José": 1,
		"Ann": 1, "Ann Lee": 1, "Ann Cole": 1, "Joanna Lee": 1, "Al Lyman": 1, "Bot 1": 1, "Bot 12": 1, "De Oca": 1, "A": 1, "": 3, "?": 2,
	}
	const tinsley = "[M Tinsley MF Tinsley Tinsley, Marion]"
	for typed, want := range map[string]string{
		"tinsley": tinsley, "Marion Tinsley": tinsley, "TINSLEY,M.F.": tinsley, " m. tinsley ": tinsley, "mf tinsley": tinsley,
		"jose nunez": "[Ñúñez, José]", "J. Nunez": "[Ñúñez, José]", "Ron King": "[R King]", "deoca": "[De Oca]",
		"ann": "[Ann]", "cole": "[Ann Cole]", "lee, ann": "[Ann Lee]", "bot 1": "[Bot 1]", "a": "[A]", "A Lyman": "[Al Lyman]",
		"king":        `any of "E King" (2 games) and "R King" (1 game);`,
		"Tinsly":      `nearest names are "M Tinsley" (9 games), "MF Tinsley"`,
		"Bob Tinsley": "no player is called",
		"Alex Lyman":  `nearest names are "Al Lyman"`,
		"m":           "no player is called",
		"?":           "no player is called",
	} {
		names, err := roster.Spellings(typed)
		if err == nil && fmt.Sprint(names) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q and %v, want %s", typed, names, err, want)
		}
	}
}
