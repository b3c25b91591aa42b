package protocol_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/protocol"
)

type serveFunc func(context.Context, protocol.Engine, io.Reader, io.Writer) error

// TestTranscripts plays each file in testdata on a simulated clock. Its lines are:
//
//	> TEXT          send a command
//	< TEXT          the next answer; "..." stands for any text
//	<< TEXT         a later answer
//	? TEXT          the calls made of the engine since the last such line
//	! wait          let a search finish
//	! score N       set the score that searches find
//	! warn TEXT     make the engine warn
//	! close         end the input
//	! ended         the session must be over
//
// Every answer must be listed before the next command, so a transcript also
// shows what is not said yet.
func TestTranscripts(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			synctest.Test(t, func(t *testing.T) { connect(t, protocol.Serve).play(string(text)) })
		})
	}
}

// client is the far end of a session. It must be used within synctest.Test.
type client struct {
	t      *testing.T
	engine *fakeEngine
	input  chan string
	unsent string
	close  func()
	ended  chan error

	mu      sync.Mutex
	answers []string
}

func connect(t *testing.T, serve serveFunc) *client {
	c := &client{t: t, engine: newFakeEngine(time.Second), input: make(chan string, 100), ended: make(chan error, 1)}
	c.close = sync.OnceFunc(func() { close(c.input) })
	go func() { c.ended <- serve(t.Context(), c.engine, c, c) }()
	t.Cleanup(c.close)
	synctest.Wait()
	return c
}

func (c *client) Read(p []byte) (int, error) {
	if c.unsent == "" {
		var open bool
		if c.unsent, open = <-c.input; !open {
			return 0, io.EOF
		}
	}
	n := copy(p, c.unsent)
	c.unsent = c.unsent[n:]
	return n, nil
}

func (c *client) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.answers = append(c.answers, strings.Split(strings.TrimSuffix(string(p), "\n"), "\n")...)
	return len(p), nil
}

// next returns the oldest unread answer.
func (c *client) next() (answer string, ok bool) {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.answers) == 0 {
		return "", false
	}
	answer, c.answers = c.answers[0], c.answers[1:]
	return answer, true
}

func matches(pattern, text string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\.\.\.`, ".*") + "$").MatchString(text)
}

func (c *client) play(transcript string) {
	c.t.Helper()
	for i, line := range strings.Split(transcript+"\n! nothing", "\n") {
		mark, text, _ := strings.Cut(strings.TrimSpace(line), " ")
		if problem := c.step(mark, text); problem != "" {
			c.t.Fatalf("line %d: %.200s\n%s", i+1, line, problem)
		}
	}
}

func (c *client) step(mark, text string) (problem string) {
	switch mark {
	case "", "#":
	case "<", "<<":
		answer, ok := c.next()
		for mark == "<<" && ok && !matches(text, answer) {
			answer, ok = c.next()
		}
		if !ok || !matches(text, answer) {
			return "got " + strconv.Quote(answer)
		}
	case "?":
		synctest.Wait()
		if calls := c.engine.takeCalls(); !matches(text, calls) {
			return "got " + strconv.Quote(calls)
		}
	case ">", "!":
		if answer, ok := c.next(); ok {
			return "unexpected answer " + strconv.Quote(answer)
		}
		if mark == "!" {
			return c.act(text)
		}
		c.input <- text + "\n"
	default:
		return "unknown mark"
	}
	return ""
}

func (c *client) act(text string) (problem string) {
	switch action, argument, _ := strings.Cut(text, " "); action {
	case "nothing":
	case "wait":
		time.Sleep(c.engine.thinkingTime)
	case "score":
		score, _ := strconv.Atoi(argument)
		c.engine.score = engine.Score(score)
	case "warn":
		c.engine.warn(errors.New(argument))
	case "close":
		c.close()
	case "ended":
		if len(c.ended) == 0 {
			return "the session goes on"
		}
		if err := <-c.ended; err != nil {
			return err.Error()
		}
	default:
		return "unknown action"
	}
	return ""
}
