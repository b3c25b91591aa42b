//go:build js && ondemand

package embedded

import (
	"io/fs"

	"github.com/kelso-checkers/kelso/internal/system/host"
)

// files lie beside the npm package's program, so that a page fetches only the tables that it probes.
func files() fs.FS { return host.Files{} }
