// Package embedded holds the opening book that is part of the binary.
package embedded

import (
	"sync"

	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

var opened = sync.OnceValue(func() *bookfile.Pages {
	pages, err := open()
	if err != nil {
		panic("the embedded book: " + err.Error())
	}
	return pages
})

// Pages returns the book, whose entries are shared and must not be changed.
func Pages() *bookfile.Pages { return opened() }
