package report

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// Page returns the page of one game that has its notes already, such as a
// prepared opening. The board is seen from the given side.
func Page(game *pdn.Game, side board.Color, limits engine.Limits) ([]byte, error) {
	header, err := pageHeader(limits)
	if err != nil {
		return nil, err
	}
	element, err := dataElement("game", struct {
		pageGame
		Flipped bool `json:"flipped"`
	}{pageGame{Number: 1, View: tree.Show(game)}, side == board.White})
	return slices.Concat(header, element, []byte("</body>\n</html>\n")), err
}
