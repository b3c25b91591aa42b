package protocol

import (
	"os"
	"path/filepath"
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
