//go:build !(js && ondemand)

package embedded

import (
	_ "embed"

	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

//go:embed kelso.book
var file []byte

func open() (*bookfile.Pages, error) { return bookfile.OpenPages(file) }
