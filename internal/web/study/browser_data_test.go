//go:build integration

package study_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

func TestARealGameOpensUpToItsIllegalMove(t *testing.T) {
	content, err := os.ReadFile(filepath.Join(os.Getenv("KELSO_DATA"), "pdn", "tinsley.pdn"))
	if err != nil {
		t.Fatalf("KELSO_DATA must name the folder of reference data: %v", err)
	}
	b := openStudy(t, browsertest.Chromium(t))
	b.Click("#open-load")
	b.choose(string(content))
	b.AwaitText("#load-count", "724 games")
	b.Fill("#load-filter", "541")
	b.AwaitText(`#load-games [data-number="541"]`, "Tinsley")
	b.openGame(541)
	b.Press(browsertest.End)
	b.AwaitPosition("B:WK26,K27,K30:B16,K28,K29")
	b.AwaitText("#tree", "32-28")
}
