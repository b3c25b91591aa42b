package build

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

const draftSuffix = ".partial"

// output is one of a pair's tables.
type output struct {
	*tablefile.Draft // nil until the pair is resumed
	id               tablefile.ID
	target           *guard.File
}

// claim locks the pair's tables. It fails with [guard.ErrBusy] if another build has them.
func (j *pairJob) claim(files *guard.Guard) error {
	for _, id := range j.tables() {
		target, err := files.Claim(filepath.Join(j.where.Dir, id.FileName()))
		if err != nil {
			return err
		}
		if target.IsStream() {
			return fmt.Errorf("cannot write %s: it is not a regular file", target.Name())
		}
		j.outputs = append(j.outputs, &output{id: id, target: target})
	}
	return nil
}

// resume opens the drafts, with what earlier builds have left in them.
func (j *pairJob) resume(files *guard.Guard) error {
	for _, o := range j.outputs {
		var order []index.Tile
		for _, t := range slices.Concat(j.waves()...) {
			order = append(order, slices.DeleteFunc(withMirror(t), func(t index.Tile) bool { return t.Split() != o.id.Split })...)
		}
		file, err := o.open(files)
		if err != nil {
			return err
		}
		o.Draft, err = tablefile.ResumeDraft(o.id, file, order)
		if j.openFiles.add(o.File); err != nil {
			return err
		}
	}
	return nil
}

// open begins a new draft as a copy of the table that is there, if any. So the
// sound part of a damaged table is kept, and all of one whose mirror is missing.
func (o *output) open(files *guard.Guard) (*os.File, error) {
	draft, err := files.Claim(o.target.Path() + draftSuffix)
	if err != nil {
		return nil, err
	}
	if draft.IsEmpty() && !o.target.IsEmpty() {
		if err := draft.Replace(o.copyTarget); err != nil {
			return nil, err
		}
	}
	return draft.Open()
}

func (o *output) copyTarget(w io.Writer) error {
	table, err := os.Open(o.target.Path())
	if err != nil {
		return nil //nolint:nilerr // what cannot be read is generated again
	}
	_, err = io.Copy(w, table)
	return errors.Join(err, table.Close())
}

func (j *pairJob) sync() error {
	for _, o := range j.outputs {
		if err := o.Sync(); err != nil {
			return err
		}
	}
	return nil
}

// install puts the finished drafts in the place of their tables.
func (j *pairJob) install() error {
	for _, o := range j.outputs {
		if err := o.Seal(); err != nil {
			return err
		}
	}
	j.close()
	for _, o := range j.outputs {
		if err := robustio.Rename(o.target.Path()+draftSuffix, o.target.Path()); err != nil {
			return err
		}
	}
	for _, o := range j.outputs {
		if o.id.Kind == tablefile.Values {
			j.onSplit(o.id.Split, o.Tally)
		}
	}
	return nil
}

func (j *pairJob) close() {
	for _, o := range j.outputs {
		if o.Draft != nil {
			j.openFiles.remove(o.File)
		}
	}
}
