//go:build js && ondemand

package embedded

import (
	"fmt"
	"io"

	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/system/host"
)

// pieces reads the book from the files book.0, book.1 and so on, into which the
// npm package cuts it. A move needs only a few, and not every web server can send part of a file.
type pieces struct{ size int64 }

func open() (*bookfile.Pages, error) {
	first, err := piece(0)
	if err != nil {
		return nil, err
	}
	return bookfile.OpenPagesAt(pieces{int64(len(first))})
}

func piece(number int64) ([]byte, error) {
	return host.Files{}.ReadFile(fmt.Sprint("book.", number))
}

func (p pieces) ReadAt(into []byte, offset int64) (n int, err error) {
	for n < len(into) {
		at := offset + int64(n)
		data, err := piece(at / p.size)
		if err != nil {
			return n, err
		} else if at%p.size >= int64(len(data)) {
			return n, io.EOF
		}
		n += copy(into[n:], data[at%p.size:])
	}
	return n, nil
}
