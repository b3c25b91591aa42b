//go:build integration

package browsertest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/websocket"
)

// The pages are on loopback, so Firefox is left no way to reach its makers' services.
const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("ui.prefersReducedMotion", 1);
user_pref("ui.primaryPointerCapabilities", 6); // a mouse, which a headless Firefox lacks
`

// Firefox starts the program that $KELSO_FIREFOX names, or else firefox-esr.
func Firefox(t *testing.T) *Browser {
	const origin = "http://localhost"
	path, err := exec.LookPath(cmp.Or(os.Getenv("KELSO_FIREFOX"), "firefox-esr"))
	if err != nil {
		t.Fatalf("install Firefox, or name it in KELSO_FIREFOX: %v", err)
	}
	profile := t.TempDir()
	process := exec.Command(path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-origins", origin)
	process.Env = append(os.Environ(), "HOME="+profile)
	output, err := process.StderrPipe()
	if err := cmp.Or(err, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o644), process.Start()); err != nil {
		t.Fatal(err)
	}
	session := &bidi{errors: map[string][]message{}}
	t.Cleanup(func() {
		if session.socket == nil || session.call("browser.close", fields{}, nil) != nil {
			_ = process.Process.Kill() // it may have ended already
		}
		_ = process.Wait()
	})
	if session.socket, err = websocket.Dial(announcedAddress(output)+"/session", "", origin); err != nil {
		t.Fatal(err)
	}
	err = cmp.Or(
		session.call("session.new", fields{"capabilities": fields{}}, nil),
		session.call("session.subscribe", fields{"events": []string{"log.entryAdded"}}, nil),
	)
	if err != nil {
		t.Fatal(err)
	}
	return &Browser{session.newProfile}
}

func announcedAddress(output io.Reader) (address string) {
	for lines := bufio.NewScanner(output); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, output) }()
	return address
}

type fields = map[string]any

// bidi is a session of WebDriver BiDi, the protocol that Firefox speaks.
type bidi struct {
	mu     sync.Mutex
	socket *websocket.Conn
	lastID int
	errors map[string][]message // by tab
}

func (s *bidi) call(method string, params fields, result any) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastID++
	err := cmp.Or(
		s.socket.SetDeadline(time.Now().Add(patientWait)),
		websocket.JSON.Send(s.socket, fields{"id": s.lastID, "method": method, "params": params}),
	)
	for err == nil {
		var m struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct {
				Text   string
				Source struct{ Context string }
			}
		}
		switch err = websocket.JSON.Receive(s.socket, &m); {
		case m.ID != s.lastID:
			s.errors[m.Params.Source.Context] = append(s.errors[m.Params.Source.Context], message{text: m.Params.Text})
		case m.Error != "":
			return fmt.Errorf("%s: %s: %s", method, m.Error, m.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(m.Result, result)
		}
	}
	return err
}

func (s *bidi) newProfile() (driver, error) {
	var made struct{ UserContext string }
	if err := s.call("browser.createUserContext", fields{}, &made); err != nil {
		return nil, err
	}
	return firefoxTab{session: s, profile: made.UserContext}.sibling()
}

type firefoxTab struct {
	session     *bidi
	profile, id string
}

func (f firefoxTab) call(method string, params fields, result any) error {
	params["context"] = f.id
	return f.session.call(method, params, result)
}

func (f firefoxTab) sibling() (driver, error) {
	var made struct{ Context string }
	err := f.session.call("browsingContext.create", fields{"type": "window", "userContext": f.profile}, &made)
	f.id = made.Context
	return f, err
}

func (f firefoxTab) navigate(url string) error {
	return f.call("browsingContext.navigate", fields{"url": url, "wait": "complete"}, nil)
}

func (f firefoxTab) evaluate(expression string) (string, error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.session.call("script.evaluate", fields{"expression": expression, "target": fields{"context": f.id}, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		err = errors.New(answer.ExceptionDetails.Text)
	}
	return answer.Result.Value, err
}

func (f firefoxTab) drag(from, to point, finger bool) error {
	pointer := map[bool]string{false: "mouse", true: "touch"}[finger]
	moveTo := func(p point) fields { return fields{"type": "pointerMove", "x": int(p.x), "y": int(p.y)} }
	actions := []fields{moveTo(from), {"type": "pointerDown", "button": 0}, moveTo(to), {"type": "pointerUp", "button": 0}}
	return f.perform(fields{"type": "pointer", "id": pointer, "parameters": fields{"pointerType": pointer}, "actions": actions})
}

func (f firefoxTab) press(keys string) error {
	var actions []fields
	for _, key := range keys {
		actions = append(actions, fields{"type": "keyDown", "value": string(key)}, fields{"type": "keyUp", "value": string(key)})
	}
	return f.perform(fields{"type": "key", "id": "keyboard", "actions": actions})
}

// perform releases the devices afterwards, or two clicks on one spot would count as a double click.
func (f firefoxTab) perform(source fields) error {
	return cmp.Or(f.call("input.performActions", fields{"actions": []fields{source}}, nil), f.call("input.releaseActions", fields{}, nil))
}

func (f firefoxTab) resize(width, height int, _ bool) error {
	return f.call("browsingContext.setViewport", fields{"viewport": fields{"width": width, "height": height}}, nil)
}

func (f firefoxTab) screenshot() ([]byte, error) {
	var picture struct{ Data []byte }
	err := f.call("browsingContext.captureScreenshot", fields{}, &picture)
	return picture.Data, err
}

func (f firefoxTab) close() []message {
	err := f.call("browsingContext.close", fields{}, nil)
	f.session.mu.Lock()
	defer f.session.mu.Unlock()
	if err != nil {
		return []message{{text: err.Error()}}
	}
	return f.session.errors[f.id]
}
