package record

import (
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Entrant is what a record says of an engine besides its name. Kelso 0.1.0
// recorded only the limit, and other programs record none of it.
type Entrant struct {
	Limit   string
	Options string // with any arguments; known if the build is
	Build   string
}

func (e Entrant) setTags(game *pdn.Game, side board.Color) {
	game.SetTag(side.String()+"Engine", strings.TrimSuffix(e.Build+","+e.Options, ","))
	game.SetTag(side.String()+"Limit", e.Limit)
}

func readEntrant(game *pdn.Game, side board.Color) Entrant {
	e := Entrant{Limit: game.Tag(side.String() + "Limit")}
	if text := game.Tag(side.String() + "Engine"); strings.HasPrefix(text, "build=") {
		e.Build, e.Options, _ = strings.Cut(text, ",")
	}
	return e
}
