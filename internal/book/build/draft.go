package build

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// Draft is a book's file while one job has it to itself.
type Draft struct {
	file     *guard.File
	graph    *graph
	networks string
}

// OpenDraft starts from what the file holds, if it exists, and from the other
// books. It saves at once: a file that cannot be written should be found out
// before the work, not after.
func OpenDraft(files *guard.Guard, path string, others ...*bookfile.Contents) (*Draft, error) {
	file, err := files.Claim(path)
	if err != nil {
		return nil, err
	}
	saved, err := bookfile.Load(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	d := &Draft{file: file}
	var entries []bookfile.Entry
	for _, source := range slices.Concat([]*bookfile.Contents{saved}, others) {
		if source != nil {
			entries = append(entries, source.Entries...)
			d.credit(source.Network)
		}
	}
	d.graph = newGraph(entries)
	return d, d.save()
}

// Find returns a position's entry, or nil. It holds until the draft next grows.
func (d *Draft) Find(p board.Position) *bookfile.Entry { return d.graph.find(p) }

// Len returns the number of positions.
func (d *Draft) Len() int { return len(d.graph.entries) }

// credit adds to the list of networks that have searched the book.
func (d *Draft) credit(networks string) {
	names := strings.FieldsFunc(d.networks+","+networks, func(r rune) bool { return r == ',' })
	slices.Sort(names)
	d.networks = strings.Join(slices.Compact(names), ",")
}

func (d *Draft) save() error {
	if size := len(d.graph.entries); size > bookfile.MaxEntries {
		return fmt.Errorf("the book would have %d positions, and the most is %d", size, bookfile.MaxEntries)
	}
	return d.file.ReplaceBytes((&bookfile.Contents{Network: d.networks, Entries: d.graph.entries}).Encode())
}

// Merge adds the positions of some books to the file at path, which need not
// exist, and returns its size. Of two searches of a position, the longer is kept.
func Merge(path string, books ...*bookfile.Contents) (positions int, err error) {
	var files guard.Guard
	defer files.Close()
	d, err := OpenDraft(&files, path, books...)
	if err != nil {
		return 0, err
	}
	return len(d.graph.entries), nil
}
