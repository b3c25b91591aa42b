package study

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/kelso-checkers/kelso/engine"
)

func TestTheReferenceAsksTheDriverForWhatTheEnginesDo(t *testing.T) {
	dir := t.TempDir()
	f := reference{newEngine: func() (*engine.Engine, error) {
		e := engine.New()
		return e, errors.Join(e.SetOption("EndgamePath", dir), e.SetOption("EndgameCache", "20"))
	}}
	if err := f.open(); err != nil || f.tableConfig().CacheBytes != tableCacheBytes {
		t.Errorf("for Kelso's own tables: got %+v, %v", f.tableConfig(), err)
	}
	if err := os.WriteFile(filepath.Join(dir, "db6.idx1"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if got := f.tableConfig(); got.CacheBytes != 20<<20 {
		t.Errorf("for Kingsrow's: got %+v", got)
	}
}
