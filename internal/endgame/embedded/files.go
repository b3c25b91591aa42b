//go:build !(js && ondemand)

package embedded

import (
	"embed"
	"io/fs"
)

//go:embed tables
var embedded embed.FS

func files() fs.FS {
	tables, _ := fs.Sub(embedded, "tables") // fails only for a malformed name
	return tables
}
