package protocol

import (
	"context"
	"io"

	"github.com/kelso-checkers/kelso/engine"
)

// Engine is what a session needs of an [engine.Engine]. Option and SetOption
// may be called while Search runs.
type Engine interface {
	Option(name string) (string, error)
	SetOption(name, value string) error
	OnWarning(func(error))
	Prepare()
	NewGame()
	Search(context.Context, engine.Request) (engine.Result, error)
}

// Serve answers the commands in input until "quit", the end of input or the end
// of ctx. It speaks UCI until the command "ugi" or "hub" picks another dialect.
//
// Bad commands are answered on output; the error is that of ctx, or of reading
// or writing. A read of input may still be waiting when Serve returns.
func Serve(ctx context.Context, e Engine, input io.Reader, output io.Writer) error {
	s := newSession(e, output)
	return s.serve(ctx, input, newUCI(s))
}

// ServeHub is [Serve], speaking Hub from the start.
func ServeHub(ctx context.Context, e Engine, input io.Reader, output io.Writer) error {
	s := newSession(e, output)
	return s.serve(ctx, input, newHub(s))
}
