//go:build js && ondemand

// Package host reaches the JavaScript that runs the npm package's WebAssembly,
// which bindings/js/src/worker.js offers as the global kelsoHost.
package host

import (
	"bytes"
	"io/fs"
	"syscall/js"
	"time"
)

// Call calls one of the host's functions.
func Call(function string, args ...any) js.Value {
	return js.Global().Get("kelsoHost").Call(function, args...)
}

// Await calls a function that gives a promise, and blocks only this goroutine until
// it is fulfilled. None is ever rejected: on a failure the host ends the program.
func Await(function string, args ...any) js.Value {
	result := make(chan js.Value, 1)
	fulfilled := js.FuncOf(func(_ js.Value, values []js.Value) any {
		result <- values[0]
		return nil
	})
	defer fulfilled.Release()
	Call(function, args...).Call("then", fulfilled)
	return <-result
}

// Files are the package's data files, each fetched when it is first opened.
type Files struct{}

// ReadFile implements [fs.ReadFileFS].
func (Files) ReadFile(name string) ([]byte, error) {
	loaded := Await("load", name)
	if loaded.IsNull() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	data := make([]byte, loaded.Length())
	js.CopyBytesToGo(data, loaded)
	return data, nil
}

// Open implements [fs.FS]. The file is also an [io.ReaderAt].
func (f Files) Open(name string) (fs.File, error) {
	data, err := f.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return file{bytes.NewReader(data), name}, nil
}

// file is its own [fs.FileInfo].
type file struct {
	*bytes.Reader
	name string
}

func (f file) Stat() (fs.FileInfo, error) { return f, nil }
func (f file) Name() string               { return f.name }
func (file) Close() error                 { return nil }
func (file) Mode() fs.FileMode            { return 0o444 }
func (file) ModTime() time.Time           { return time.Time{} }
func (file) IsDir() bool                  { return false }
func (file) Sys() any                     { return nil }
