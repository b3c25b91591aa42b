package protocol

import (
	"strconv"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/system/version"
)

func (c *checkerBoard) about(string) (string, error) {
	return version.Name + ", an engine for American checkers (English draughts). Free software under the MIT licence. " +
		"Endgame tables: " + tablesInUse(c.engine) + ".", nil
}

// tablesInUse names the tables that the options lead to. It only lists folders,
// since a greeting may wait neither for a search nor for a driver to open its files.
func tablesInUse(e Engine) string {
	if wary, ok := e.(*engineAfterCrash); ok {
		e = wary.Engine // without the folder that is set aside
	}
	folder, _ := e.Option(tablesOption)
	limit, _ := e.Option("EndgamePieces")
	pieces, _ := strconv.Atoi(limit)
	if pieces == 0 {
		return "none"
	}
	others := ""
	if driver.IsNeeded(folder) {
		library, _ := e.Option("EndgameDriver")
		if source, err := (driver.Files{Dir: folder, Library: library}).Identify(); err == nil {
			source.Pieces = min(source.Pieces, pieces)
			others = source.String() + " and Kelso's own of "
		}
		folder = endgame.DefaultDir()
	}
	own := endgame.Open(endgame.Config{Dir: folder, MaxPieces: pieces, CacheBytes: 1})
	defer own.Close()
	return others + own.String()
}
