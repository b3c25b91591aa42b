//go:build integration

package web

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// patientWait is the longest wait for anything. Only a failing test sees its end.
const patientWait = time.Minute

// startBrowser returns a context in which to open tabs.
func startBrowser(t *testing.T) context.Context {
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
	return browser
}

// tab is the page in a browser, with a server of its own.
type tab struct {
	site
	ctx   context.Context
	close context.CancelFunc
	// refusals is the number of failed requests that the test means to cause. Browsers log them.
	refusals int
}

// openTab shows the page at desktop size. Anything on the console fails the test.
func openTab(browser context.Context, t *testing.T) *tab {
	b := &tab{site: newSite(t)}
	b.ctx, b.close = chromedp.NewContext(browser)
	console, logged := chromedp.Console(b.ctx), make(chan []chromedp.ConsoleMessage)
	go func() {
		var messages []chromedp.ConsoleMessage
		for message, err := range console {
			if err == nil {
				messages = append(messages, message)
			}
		}
		logged <- messages
	}()
	t.Cleanup(func() {
		b.close()
		for _, message := range <-logged {
			if message.Source == "network" && b.refusals > 0 {
				b.refusals--
				continue
			}
			t.Errorf("console: %v (%s)", message, message.URL)
		}
	})
	b.setMotion("reduce") // drawing animations in software would take most of the time
	b.do(chromedp.EmulateViewport(960, 640), chromedp.Navigate(b.url))
	b.awaitText("#headline", "Your move")
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patientWait)
	defer cancel()
	b.must(chromedp.Do(ctx, steps...))
}

func (b *tab) setMotion(preference string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: preference}},
	})
	b.must(err)
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	b.must(err)
	return value
}

// await waits for a JavaScript expression to be true.
func (b *tab) await(format string, args ...any) {
	b.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patientWait); !evaluate[bool](b, "Boolean(%s)", condition); {
		if time.Now().After(deadline) {
			b.Fatalf("never true: %s\nThe page reads:\n%s", condition, evaluate[string](b, "document.body.innerText"))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (b *tab) awaitText(selector, text string) {
	b.Helper()
	b.await(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

func (b *tab) awaitPosition(fen string) {
	b.Helper()
	b.await(`document.querySelector(".board")?.dataset.fen === %q`, fen)
}

// awaitMarks waits for a mark to be on exactly these squares, given in ascending order.
func (b *tab) awaitMarks(mark string, squares ...int) {
	b.Helper()
	want, err := json.Marshal(append([]int{}, squares...))
	b.must(err)
	b.await(`JSON.stringify([...document.querySelectorAll(".square.%s")].map(e => +e.dataset.square)) === %q`, mark, want)
}

// centre waits for an element to be visible and enabled, and scrolls to it.
func (b *tab) centre(selector string) (x, y float64) {
	b.Helper()
	b.await(`(e => e?.checkVisibility() && !e.disabled)(document.querySelector(%q))`, selector)
	point := evaluate[[2]float64](b, `(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(%q))`, selector)
	return point[0], point[1]
}

func (b *tab) click(selector string) {
	b.Helper()
	b.do(chromedp.MouseClickXY(b.centre(selector)))
}

func square(number int, mark string) string {
	return fmt.Sprintf(`.square[data-square="%d"]%s .cloth`, number, mark)
}

// clickMove clicks a piece and then each landing square, once it is offered.
func (b *tab) clickMove(route ...int) {
	b.Helper()
	b.click(square(route[0], ".movable"))
	for _, landing := range route[1:] {
		b.click(square(landing, ".target"))
	}
}

// dragMove drags a piece through a move, letting go on each landing square.
func (b *tab) dragMove(route ...int) {
	b.Helper()
	for hop, landing := range route[1:] {
		fromX, fromY := b.centre(square(route[hop], ".movable"))
		toX, toY := b.centre(square(landing, ""))
		b.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY, 2))
	}
}

// swipe drags a piece with a finger.
func (b *tab) swipe(from, to int) {
	b.Helper()
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent,
			input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)})
		b.must(err)
	}
	fromX, fromY := b.centre(square(from, ".movable"))
	toX, toY := b.centre(square(to, ""))
	touch("touchStart", &input.TouchPoint{X: fromX, Y: fromY})
	touch("touchMove", &input.TouchPoint{X: (fromX + toX) / 2, Y: (fromY + toY) / 2})
	touch("touchMove", &input.TouchPoint{X: toX, Y: toY})
	touch("touchEnd")
}

func (b *tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b *tab) fill(selector, text string) {
	b.Helper()
	b.centre(selector)
	evaluate[string](b, `document.querySelector(%q).value = %q`, selector, text)
}

// newGame fills in the dialog, from the names and values of its fields in turn, and starts the game.
func (b *tab) newGame(fields ...string) {
	b.Helper()
	b.click("#new-game")
	for field := range slices.Chunk(fields, 2) {
		if input := fmt.Sprintf(`#setup input[name="%s"]`, field[0]); evaluate[bool](b, `document.querySelector(%q).type === "radio"`, input) {
			b.click(fmt.Sprintf(`%s[value="%s"]`, input, field[1]))
		} else {
			b.fill(input, field[1])
		}
	}
	b.click("#setup-start")
	b.awaitNewGame()
}

// awaitNewGame waits for the dialog to close and for the game in the address to be on show.
func (b *tab) awaitNewGame() {
	b.Helper()
	b.await(`!document.querySelector("dialog[open]") && document.getElementById("save").href.includes(location.pathname)`)
}

// gameAddress returns the API's address for the game on show.
func (b *tab) gameAddress() string { return "/api" + evaluate[string](b, "location.pathname") }
