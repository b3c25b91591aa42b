//go:build integration

package review

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
)

const markup = `</script><img id=injected src=x><!--`

func writePage(t *testing.T, games string) string {
	t.Helper()
	task, err := HTMLTask(analysis.Engines{newEngine(t)}, limits)
	if err != nil {
		t.Fatal(err)
	}
	job := batch.Job{Inputs: batch.Files(nil), Stdin: strings.NewReader(games), Stderr: io.Discard}
	job.Out = filepath.Join(t.TempDir(), "page.html")
	_ = job.Run(t.Context(), task) // one game is meant to be refused
	if _, err := os.Stat(job.Out); err != nil {
		t.Fatal(err)
	}
	return job.Out
}

func browserOptions() []chromedp.ExecAllocatorOption {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute))
	for flag, on := range map[string]bool{"disable-quic": true, "disable-component-update": true, "no-sandbox": os.Geteuid() == 0} {
		options = append(options, chromedp.Flag(flag, on))
	}
	return append(options, chromedp.ExecPath(cmp.Or(os.Getenv("KELSO_CHROMIUM"), "chromium")))
}

func TestPageInABrowser(t *testing.T) {
	page := writePage(t, `[Black "`+markup+`"]`+strings.Replace(thrownAway, "{mine}", "{"+markup+"}", 1)+
		"\n[Event \"Faulty\"] 11-20 *\n[Event \"Second\"] 11-15 *")
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, browserOptions()...)
	defer closeBrowser()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()

	const shown = `document.querySelector(".board").dataset.fen`
	text := func(id string) string { return `document.getElementById("` + id + `").textContent` }
	click := func(selector string) chromedp.Action[chromedp.Void] { return chromedp.Click(chromedp.CSS(selector)) }
	for _, step := range []struct {
		action           chromedp.Action[chromedp.Void]
		expression, want string
	}{
		{chromedp.Navigate("file://" + filepath.ToSlash(page)), shown, "W:W19,27,31:B5,12,17"},
		{nil, text("players"), markup},
		{nil, text("refusals"), "illegal move 11x20"},
		{nil, `"marks " + document.querySelectorAll(".graph circle").length`, "marks 1"},
		{chromedp.KeyEvent(kb.ArrowRight), shown, "B:W16,27,31:B5,12,17"},
		{nil, text("details"), markup},
		{nil, text("details"), "(1... 27-23 {also mine})"},
		{nil, `"injected " + document.getElementById("injected")`, "injected null"},
		{click("#summary button"), text("details"), "A blunder, and the losing move."},
		{click(".better button"), shown, "B:W23,31:B5,17,19"},
		{click("#forward"), shown, "W:W31:B5,17,26"},
		{click("#last"), shown, "W:W31:B5,17,28"},
		{chromedp.SendKeys(chromedp.CSS("#games"), kb.ArrowDown), text("about"), "Second"},
		{nil, `"requests " + performance.getEntriesByType("resource").filter((r) => !r.name.startsWith("data:")).length`, "requests 0"},
	} {
		if step.action != nil {
			if err := chromedp.Do(ctx, step.action); err != nil {
				t.Fatalf("before %s: %v", step.expression, err)
			}
		}
		if got, err := chromedp.Run(ctx, chromedp.Evaluate[string](step.expression)); err != nil || !strings.Contains(got, step.want) {
			t.Fatalf("%s: got %q and %v, want %q", step.expression, got, err, step.want)
		}
	}
}
