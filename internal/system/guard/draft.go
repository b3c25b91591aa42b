package guard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Draft is a new version of a file, written beside it under a name that the
// user can see, such as labels.csv.partial. Unlike the contents given to
// [File.Replace], it is worth keeping when the work stops early.
type Draft struct {
	*os.File
	target *File
}

const draftEnding = ".partial"

// NewDraft starts a draft, and leaves those of earlier runs as they are.
func (f *File) NewDraft() (*Draft, error) {
	for number := 1; ; number++ {
		path := f.path + draftEnding
		if number > 1 {
			path += strconv.Itoa(number)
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

// Drafts returns the paths of the drafts that earlier runs left.
func (f *File) Drafts() (paths []string) {
	dir, base := filepath.Split(f.path)
	entries, _ := os.ReadDir(dir) // what cannot be listed cannot be taken up
	for _, entry := range entries {
		if strings.TrimRight(entry.Name(), "0123456789") == base+draftEnding {
			paths = append(paths, dir+entry.Name())
		}
	}
	return paths
}

// OpenDraft takes up one of [File.Drafts].
func (f *File) OpenDraft(path string) (*Draft, error) {
	draft, err := f.Companion(path)
	if err != nil {
		return nil, err
	}
	file, err := draft.Open()
	return &Draft{file, f}, err
}

// Companion claims a file that only the holder of f writes, and so needs no lock of its own.
func (f *File) Companion(path string) (*File, error) {
	companion := &File{locate(path), f.guard}
	return companion, f.guard.checkUnused(companion.place)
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
