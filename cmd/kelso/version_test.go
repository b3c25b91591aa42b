package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tabletest"
)

func TestVersionSaysWhereTheTablesAre(t *testing.T) {
	tabletest.NewUser(t)
	old, home := store.CacheDir(), store.DefaultDir()
	tabletest.Pretend(t, old, index.NewScope(6, true))
	if got := defaultTables(); !strings.HasPrefix(got, "6 pieces, in "+old) || strings.Contains(got, "purged") != (old != home) {
		t.Error(got)
	}
	if err := os.Remove(filepath.Join(old, "3k0m-3k0m.wld")); err != nil {
		t.Fatal(err)
	}
	if got := defaultTables(); got != "5 pieces, built in; endgame folder "+old+" is incomplete: it lacks 3k0m-3k0m.wld" {
		t.Error(got)
	}
	tabletest.Pretend(t, home, index.NewScope(7, true))
	if got := defaultTables(); got != "7 pieces (at most 4 a side beyond 6), in "+home {
		t.Error(got)
	}
}
