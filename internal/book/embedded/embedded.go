// Package embedded holds the opening book that is part of the binary.
package embedded

import (
	"bytes"
	_ "embed"
	"sync"

	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

//go:embed kelso.book
var file []byte

var decoded = sync.OnceValue(func() *bookfile.Contents {
	contents, err := bookfile.Read(bytes.NewReader(file))
	if err != nil {
		panic("the embedded book: " + err.Error())
	}
	return contents
})

// Contents returns the book, which is shared and must not be changed.
func Contents() *bookfile.Contents { return decoded() }
