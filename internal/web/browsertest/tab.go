//go:build integration

// Package browsertest drives a page in a headless browser, as a person would:
// with a mouse, a finger and the keyboard.
package browsertest

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"time"
)

// patientWait is the longest wait for anything. Only a failing test sees its end.
const patientWait = time.Minute

// Keys for [Tab.Press], as WebDriver numbers them.
const (
	Backspace = "\ue003"
	TabKey    = "\ue004"
	Enter     = "\ue007"
	Escape    = "\ue00c"
	End       = "\ue010"
	Home      = "\ue011"
	Left      = "\ue012"
	Up        = "\ue013"
	Right     = "\ue014"
	Down      = "\ue015"
	Delete    = "\ue017"
)

type point struct{ x, y float64 }

// driver is one tab, in the protocol of its browser.
type driver interface {
	navigate(url string) error
	// evaluate returns the value of an expression, which must be a string.
	evaluate(expression string) (string, error)
	// drag presses at one point and lets go at the other, which may be the same.
	drag(from, to point, finger bool) error
	press(keys string) error
	resize(width, height int, phone bool) error
	screenshot() ([]byte, error)
	// sibling opens another tab of the same profile.
	sibling() (driver, error)
	// close returns what the console was told.
	close() []message
}

type message struct {
	text    string
	network bool // a request failed
}

// Browser is a running browser. It ends with the test that started it.
type Browser struct{ newProfile func() (driver, error) }

// Tab is a page in a browser. Anything on its console fails the test.
type Tab struct {
	*testing.T
	// Refusals is the number of failed requests that the test may cause. Browsers log them.
	Refusals int

	driver driver
	closed bool
}

// Open shows a page at desktop size, in a profile that shares nothing with any other.
func (b *Browser) Open(t *testing.T, url string) *Tab {
	t.Helper()
	return open(t, b.newProfile, url)
}

// OpenSibling shows a page in another tab of the same profile.
func (b *Tab) OpenSibling(url string) *Tab {
	b.Helper()
	return open(b.T, b.driver.sibling, url)
}

func open(t *testing.T, start func() (driver, error), url string) *Tab {
	t.Helper()
	driver, err := start()
	b := &Tab{T: t, driver: driver}
	b.must(err)
	t.Cleanup(b.Close)
	b.Viewport(960, 640)
	b.Navigate(url)
	return b
}

// Close closes the tab.
func (b *Tab) Close() {
	if b.closed {
		return
	}
	b.closed = true
	for _, m := range b.driver.close() {
		if m.network && b.Refusals > 0 {
			b.Refusals--
		} else {
			b.Errorf("console: %s", m.text)
		}
	}
}

func (b *Tab) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// Navigate goes to an address, and waits for the page to load.
func (b *Tab) Navigate(url string) {
	b.Helper()
	b.must(b.driver.navigate(url))
}

// Reload loads the page again.
func (b *Tab) Reload() {
	b.Helper()
	Eval[bool](b, "window.beforeReload = true, setTimeout(() => location.reload()), true")
	b.Await(`!window.beforeReload && document.readyState === "complete"`)
}

// Viewport gives the page a window of that size.
func (b *Tab) Viewport(width, height int) {
	b.Helper()
	b.must(b.driver.resize(width, height, false))
}

// Phone gives the page a touch screen of that size.
func (b *Tab) Phone(width, height int) {
	b.Helper()
	b.must(b.driver.resize(width, height, true))
}

// Screenshot writes what the window shows to a PNG file.
func (b *Tab) Screenshot(file string) {
	b.Helper()
	picture, err := b.driver.screenshot()
	b.must(err)
	b.must(os.WriteFile(file, picture, 0o644))
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](b *Tab, format string, args ...any) (value T) {
	b.Helper()
	b.must(b.eval(fmt.Sprintf(format, args...), &value))
	return value
}

func (b *Tab) eval(expression string, into any) error {
	text, err := b.driver.evaluate("(async () => JSON.stringify(await (" + expression + ") ?? null))()")
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), into)
}

// Await waits for a JavaScript expression to be true. The page may load again meanwhile.
func (b *Tab) Await(format string, args ...any) {
	b.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patientWait); ; time.Sleep(30 * time.Millisecond) {
		var met bool
		err := b.eval("Boolean("+condition+")", &met)
		if met {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("never true: %s (%v)\nThe page reads:\n%s", condition, err, Eval[string](b, "document.body.innerText"))
		}
	}
}

// AwaitText waits for a visible element to hold a text.
func (b *Tab) AwaitText(selector, text string) {
	b.Helper()
	b.Await(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

// centre waits for an element to be visible and enabled, and scrolls to it.
func (b *Tab) centre(selector string) point {
	b.Helper()
	b.Await(`(e => e?.checkVisibility() && !e.disabled && e.ariaDisabled !== "true")(document.querySelector(%q))`, selector)
	xy := Eval[[2]float64](b, `(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(document.querySelector(%q))`, selector)
	return point{xy[0], xy[1]}
}

// Click clicks an element, once it is visible and enabled.
func (b *Tab) Click(selector string) {
	b.Helper()
	at := b.centre(selector)
	b.must(b.driver.drag(at, at, false))
}

// Tap touches an element with a finger.
func (b *Tab) Tap(selector string) {
	b.Helper()
	at := b.centre(selector)
	b.must(b.driver.drag(at, at, true))
}

// Press types text and keys.
func (b *Tab) Press(keys string) {
	b.Helper()
	b.must(b.driver.press(keys))
}

// Fill replaces the text of a field.
func (b *Tab) Fill(selector, text string) {
	b.Helper()
	b.centre(selector)
	Eval[bool](b, `(e => (e.value = %q, e.dispatchEvent(new Event("input", {bubbles: true}))))(document.querySelector(%q))`, text, selector)
}
