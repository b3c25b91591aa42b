package pdn

import (
	"context"
	"io"
	"iter"

	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// Files reads the files that a command names.
type Files struct {
	Stdin    io.Reader // stands for the name "-"
	Encoding textfile.Encoding
}

// Read is [Reader.All] for a named file. A file that cannot be read yields one
// error. If trailer is not nil it receives the [Reader.Trailer]. The sequence
// ends quietly when ctx is done.
func (f Files) Read(ctx context.Context, name string, trailer func([]string)) iter.Seq2[*Game, *Error] {
	return func(yield func(*Game, *Error) bool) {
		source, err := textfile.Open(ctx, name, f.Stdin)
		if err != nil {
			yield(nil, &Error{Place: Place{File: name}, Err: err})
			return
		}
		defer source.Close()
		r := NewEncodedReader(source, name, f.Encoding)
		for game, refusal := range r.All() {
			if ctx.Err() != nil || !yield(game, refusal) {
				return
			}
		}
		if trailer != nil && len(r.Trailer()) > 0 {
			trailer(r.Trailer())
		}
	}
}
