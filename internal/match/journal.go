package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// journal is a PDN file that grows by one whole game at a time. A kill can
// tear only its last record, which is dropped when the file is next opened.
type journal struct {
	file *os.File
	// failure is the first error in writing. Nothing may follow a torn record.
	failure error
}

// openJournal passes each recorded game to take. It changes nothing in the
// file unless they are all accepted.
func openJournal(ctx context.Context, files *guard.Guard, name string, take func(record.Result) error) (*journal, error) {
	claimed, err := files.Claim(name)
	switch {
	case errors.Is(err, guard.ErrBusy):
		return nil, fmt.Errorf("%s is in use by a running match or another command; give each shard a file of its own", name)
	case err != nil:
		return nil, err
	case claimed.IsStream():
		return nil, fmt.Errorf("cannot record in %s: it is not an ordinary file", name)
	}
	j := &journal{}
	if j.file, err = claimed.Open(); err != nil {
		return nil, err
	}
	if err := j.resume(ctx, take); err != nil {
		return nil, errors.Join(err, j.close())
	}
	return j, nil
}

func (j *journal) resume(ctx context.Context, take func(record.Result) error) error {
	whole, end, err := record.WholeGames(j.file)
	if err != nil {
		return err
	}
	for game, refusal := range pdn.NewReader(whole, j.file.Name()).All() {
		if refusal != nil {
			return fmt.Errorf("cannot resume %w", refusal)
		}
		result, err := record.Read(game)
		if err == nil {
			err = take(result)
		}
		if err != nil {
			return fmt.Errorf("cannot resume %v: %w", game.Place, err)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	// What is appended could not be read after other text, or in another encoding.
	if end == record.EndsOtherwise {
		return fmt.Errorf("cannot resume %s: it is not UTF-8 text that ends with a game", j.file.Name())
	}
	return j.continueAt(whole.Size())
}

// continueAt cuts the file, and ends what is left with a blank line.
func (j *journal) continueAt(size int64) error {
	if err := j.file.Truncate(size); err != nil || size == 0 {
		return err
	}
	ending := make([]byte, min(size, 2))
	if _, err := j.file.ReadAt(ending, size-int64(len(ending))); err != nil {
		return err
	}
	if _, err := j.file.Seek(size, io.SeekStart); err != nil {
		return err
	}
	_, err := j.file.WriteString("\n\n"[:len(bytes.TrimRight(ending, "\n"))])
	return err
}

func (j *journal) append(game *pdn.Game) error {
	if j.failure == nil {
		j.failure = pdn.Write(j.file, game)
	}
	return j.failure
}

func (j *journal) close() error { return errors.Join(j.file.Sync(), j.file.Close()) }
