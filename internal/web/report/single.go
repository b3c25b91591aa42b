package report

import (
	"slices"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// Page returns the page of one game that has its notes already, such as a prepared opening.
func Page(game *pdn.Game, limits engine.Limits) ([]byte, error) {
	header, err := pageHeader(limits)
	if err != nil {
		return nil, err
	}
	element, err := dataElement("game", pageGame{Number: 1, View: tree.Show(game)})
	return slices.Concat(header, element, []byte("</body>\n</html>\n")), err
}
