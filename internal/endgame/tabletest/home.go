package tabletest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// NewUser gives a test a user who has no tables yet.
func NewUser(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
}

// Pretend fills a folder with empty files, so that it looks complete from six pieces up to a scope.
func Pretend(t *testing.T, dir string, scope index.Scope) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for pieces := 6; pieces <= scope.Pieces; pieces++ {
		for _, id := range tablefile.TablesOf(scope.Splits(pieces)...) {
			if err := os.WriteFile(filepath.Join(dir, id.FileName()), nil, 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}
