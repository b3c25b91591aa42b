package match

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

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
func openJournal(ctx context.Context, files *guard.Guard, name string, take func(Result) error) (*journal, error) {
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

func (j *journal) resume(ctx context.Context, take func(Result) error) error {
	whole, end, err := wholeRecords(j.file)
	if err != nil {
		return err
	}
	for game, refusal := range pdn.NewReader(whole, j.file.Name()).All() {
		if refusal != nil {
			return fmt.Errorf("cannot resume %w", refusal)
		}
		result, err := readResult(game)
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
	if end == endsOtherwise {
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

// recordHead is how each of our records begins.
const recordHead = `[Event "` + event + `"]` + "\n"

// fileEnd is what follows the last whole game in a file.
type fileEnd int

const (
	endsWhole fileEnd = iota
	endsTorn
	endsOtherwise
)

// wholeRecords returns a file up to any torn record at its end. Only what
// begins like a record of ours counts as torn: other text is never cut.
func wholeRecords(file *os.File) (whole *io.SectionReader, end fileEnd, err error) {
	const longestRecord = 1 << 20
	info, err := file.Stat()
	if err != nil {
		return nil, endsOtherwise, err
	}
	size := info.Size()
	tail := make([]byte, min(size, longestRecord))
	if _, err := file.ReadAt(tail, size-int64(len(tail))); err != nil {
		return nil, endsOtherwise, err
	}
	tail = afterLastTerminator(tail)
	// A power failure can leave zeros where the text was to be.
	text, head := bytes.TrimRight(tail, "\x00"), []byte(recordHead)
	switch {
	case len(tail) == 0:
		end = endsWhole
	case bytes.HasPrefix(head, text) && (len(text) > 0 || int64(len(tail)) < size), bytes.HasPrefix(text, head) && !bytes.Contains(text, []byte("\n[Event ")):
		end, size = endsTorn, size-int64(len(tail))
	default:
		end = endsOtherwise
	}
	return io.NewSectionReader(file, 0, size), end, nil
}

// afterLastTerminator returns what follows the last line that ends a game, from
// its first character that is not a space.
func afterLastTerminator(text []byte) []byte {
	end := len(text)
	for end > 0 {
		start := bytes.LastIndexByte(text[:end-1], '\n') + 1
		if words := bytes.Fields(text[start:end]); len(words) > 0 && isTerminator(string(words[len(words)-1])) {
			break
		}
		end = start
	}
	return bytes.TrimLeft(text[end:], " \r\n")
}

func isTerminator(word string) bool {
	return word == "*" || word == "1-0" || word == "0-1" || word == "1/2-1/2"
}
