//go:build integration

package bindings

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

const firstMoveBytes = 4_000_000

func (in installation) testTheExamplePage(t *testing.T) {
	// The server is the plainest: no compression, and no headers of its own.
	var sent atomic.Int64
	files := http.FileServer(http.Dir(in.dir))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if info, err := os.Stat(filepath.Join(in.dir, r.URL.Path)); err == nil {
			sent.Add(info.Size())
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)

	page := browsertest.Chromium(t).Open(t, server.URL+"/node_modules/kelso/example/")
	page.AwaitText("#status", "Your move.")
	page.Fill("#level", "8")
	page.Click(`[value="11"]`)
	page.Click(`[value="15"]`)
	page.AwaitText("#status", "Kelso played")
	t.Logf("%d bytes were loaded for the first move", sent.Load())
	if sent.Load() > firstMoveBytes {
		t.Errorf("that is more than %d", firstMoveBytes)
	}

	page.Fill("#level", "5")
	for {
		page.Await(`/Your move|Game over/.test(document.querySelector("#status").textContent)`)
		if browsertest.Eval[bool](page, clickOn) {
			break
		}
	}
	page.Click("#new")
	page.Await(`document.querySelectorAll("#board span").length === 24`)
}

// clickOn begins a move or goes on with it, and tells whether the game is over.
const clickOn = `(() => {
	const status = document.querySelector("#status");
	if (status.textContent.includes("Game over")) return true;
	const begun = document.querySelector(".chosen"), choices = [...document.querySelectorAll("#board :enabled")];
	// A king's capture may end where it began.
	(choices.find((square) => !begun || !square.firstChild) ?? choices.find((square) => square.className))?.click();
	return false;
})()`
