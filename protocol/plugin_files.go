package protocol

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/kelso-checkers/kelso/endgame"
)

const bookFileOption = "BookFile"

// engineInFolder takes a book's bare name, which is all that CheckerBoard's Browse
// button sends, for a file in the library's folder. It reads back bare too, so
// saved settings outlast a move of that folder.
type engineInFolder struct {
	Engine
	folder string
}

func (e engineInFolder) SetOption(name, value string) error {
	if name == bookFileOption && value != "" && value == filepath.Base(value) {
		if beside := filepath.Join(e.folder, value); exists(beside) || !exists(value) {
			value = beside
		}
	}
	return e.Engine.SetOption(name, value)
}

func (e engineInFolder) Option(name string) (string, error) {
	value, err := e.Engine.Option(name)
	if name == bookFileOption && value != "" && filepath.Dir(value) == filepath.Clean(e.folder) {
		value = filepath.Base(value)
	}
	return value, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// describeTables answers the Check button of CheckerBoard's dialog. It changes no setting.
func describeTables(folder string) string {
	builtIn := endgame.Open(endgame.Config{})
	defer builtIn.Close()
	var trouble error
	tables := endgame.Open(endgame.Config{Dir: folder, Warn: func(err error) { trouble = err }})
	defer tables.Close()
	switch pieces := tables.MaxPieces(); {
	case trouble != nil:
		return trouble.Error()
	case pieces > builtIn.MaxPieces():
		return fmt.Sprintf("This folder holds Kelso's endgame tables of up to %d pieces.", pieces)
	default:
		return fmt.Sprintf("There are no Kelso tables here, and it reads no other engine's. "+
			`It has its own of up to %d pieces built in; "kelso endgame build" makes larger ones.`, pieces)
	}
}
