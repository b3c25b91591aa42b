package guard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Draft is a new version of a file, written beside it under a name that the
// user can see, such as labels.csv.partial. Unlike the contents given to
// [File.Replace], it is worth keeping when the work stops early.
type Draft struct {
	*os.File
	target *File
}

// NewDraft starts a draft, and leaves those of earlier runs as they are.
func (f *File) NewDraft() (*Draft, error) {
	for number := 1; ; number++ {
		path := f.path + ".partial"
		if number > 1 {
			path = fmt.Sprintf("%s.%d.partial", f.path, number)
		}
		if _, isInput := locate(path).among(f.guard.inputs); isInput {
			continue
		}
		file, err := f.createBeside(path)
		if err == nil {
			return &Draft{file, f}, nil
		} else if !errors.Is(err, fs.ErrExist) {
			return nil, f.failure(err)
		}
	}
}

// Finish closes the draft and puts it in the place of its file.
func (d *Draft) Finish() error {
	if err := d.target.install(d.File); err != nil {
		return d.target.failure(err)
	}
	return nil
}

// Discard closes and removes the draft.
func (d *Draft) Discard() { _, _ = d.Close(), os.Remove(d.Name()) }
