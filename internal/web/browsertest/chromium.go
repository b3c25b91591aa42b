//go:build integration

package browsertest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Chromium starts the program that $KELSO_CHROMIUM names, or else chromium.
func Chromium(t *testing.T) *Browser {
	path, err := exec.LookPath(cmp.Or(os.Getenv("KELSO_CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatalf("install Chromium, or name it in KELSO_CHROMIUM: %v", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(patientWait),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // it will not start as root otherwise
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, stop := chromedp.NewContext(allocator)
	t.Cleanup(stop)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return &Browser{func() (driver, error) {
		profile, err := chromedp.CallBrowser(browser, target.CreateBrowserContext, target.CreateBrowserContextParams{})
		if err != nil {
			return nil, err
		}
		return openChromiumTab(browser, profile.BrowserContextID)
	}}
}

type chromiumTab struct {
	browser, ctx context.Context
	profile      cdp.BrowserContextID
	stop         context.CancelFunc
	logged       chan []message
}

func openChromiumTab(browser context.Context, profile cdp.BrowserContextID) (driver, error) {
	// A window of its own keeps each page visible.
	window, err := chromedp.CallBrowser(browser, target.CreateTarget,
		target.CreateTargetParams{URL: "about:blank", BrowserContextID: profile, NewWindow: new(true)})
	if err != nil {
		return nil, err
	}
	c := &chromiumTab{browser: browser, profile: profile, logged: make(chan []message)}
	c.ctx, c.stop = chromedp.NewContext(browser, chromedp.WithTargetID(window.TargetID))
	console := chromedp.Console(c.ctx)
	go func() {
		var messages []message
		for m, err := range console {
			if err == nil {
				messages = append(messages, message{fmt.Sprintf("%v (%s)", m, m.URL), m.Source == "network"})
			}
		}
		c.logged <- messages
	}()
	return c, c.emulate("prefers-reduced-motion", "reduce") // drawing animations in software would take most of the time
}

// Emulate sets a media feature, such as prefers-color-scheme, in place of any other. It needs Chromium.
func (b *Tab) Emulate(feature, value string) {
	b.Helper()
	b.must(b.driver.(*chromiumTab).emulate(feature, value))
}

// DoubleClick is a double click so slow that the page meets a condition between its halves. It needs Chromium.
func (b *Tab) DoubleClick(selector, between string) {
	b.Helper()
	at := b.centre(selector)
	b.must(b.driver.drag(at, at, false))
	b.Await("%s", between)
	b.must(b.driver.(*chromiumTab).do(chromedp.MouseClickXY(at.x, at.y, chromedp.ClickCount(2))))
}

func (c *chromiumTab) emulate(feature, value string) error {
	_, err := chromedp.Call(c.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: feature, Value: value}},
	})
	return err
}

func run[T any](c *chromiumTab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(c.ctx, patientWait)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (c *chromiumTab) do(action chromedp.Action[chromedp.Void]) error {
	_, err := run(c, action)
	return err
}

func (c *chromiumTab) navigate(url string) error { return c.do(chromedp.Navigate(url)) }

func (c *chromiumTab) evaluate(expression string) (string, error) {
	return run(c, chromedp.Evaluate[string](expression, func(p *runtime.EvaluateParams) { p.AwaitPromise = new(true) }))
}

func (c *chromiumTab) drag(from, to point, finger bool) error {
	switch {
	case finger && from == to:
		return c.do(chromedp.TapXY(from.x, from.y))
	case finger:
		middle := point{(from.x + to.x) / 2, (from.y + to.y) / 2}
		return cmp.Or(c.touch("touchStart", from), c.touch("touchMove", middle), c.touch("touchMove", to), c.touch("touchEnd"))
	case from == to:
		return c.do(chromedp.MouseClickXY(from.x, from.y))
	}
	return c.do(chromedp.DragAndDropXY(from.x, from.y, to.x, to.y, 2))
}

func (c *chromiumTab) touch(kind input.DispatchTouchEventType, points ...point) error {
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for _, p := range points {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: p.x, Y: p.y})
	}
	_, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, event)
	return err
}

func (c *chromiumTab) press(keys string) error {
	return c.do(chromedp.KeyEvent(strings.NewReplacer(
		Backspace, kb.Backspace, TabKey, kb.Tab, Enter, kb.Enter, Escape, kb.Escape, End, kb.End, Home, kb.Home,
		Left, kb.ArrowLeft, Up, kb.ArrowUp, Right, kb.ArrowRight, Down, kb.ArrowDown, Delete, kb.Delete,
	).Replace(keys)))
}

func (c *chromiumTab) resize(width, height int, phone bool) error {
	if phone {
		return c.do(chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateMobile, chromedp.EmulateTouch))
	}
	return c.do(chromedp.EmulateViewport(int64(width), int64(height)))
}

// Upload chooses a file in a file input. It needs Chromium.
func (b *Tab) Upload(selector, file string) {
	b.Helper()
	b.must(b.driver.(*chromiumTab).do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{file})))
}

func (c *chromiumTab) screenshot() ([]byte, error) { return run(c, chromedp.CaptureScreenshot()) }

func (c *chromiumTab) sibling() (driver, error) { return openChromiumTab(c.browser, c.profile) }

func (c *chromiumTab) close() []message {
	c.stop()
	return <-c.logged
}
