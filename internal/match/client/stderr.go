package client

import (
	"bytes"
	"regexp"
	"sync/atomic"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// goCrash begins a Go program's account of its death, whose last line says nothing.
var goCrash = regexp.MustCompile(`^(panic|fatal error|SIG[A-Z]+): `)

// standardError logs a child's complaints, and keeps the one that best explains a crash.
type standardError struct {
	log       Logger
	line      []byte // what has come of the present line
	lastWords atomic.Pointer[string]
}

func (e *standardError) Write(text []byte) (int, error) {
	for part := range bytes.Lines(text) {
		e.line = append(e.line, part...)
		if bytes.HasSuffix(part, []byte("\n")) || len(e.line) > maxLine {
			e.endLine()
		}
	}
	return len(text), nil
}

func (e *standardError) endLine() {
	line := string(bytes.TrimSpace(e.line))
	e.line = e.line[:0]
	if line == "" {
		return
	}
	e.log('!', line)
	if last := e.lastWords.Load(); last == nil || !goCrash.MatchString(*last) {
		words := excerpt.Of(line)
		e.lastWords.Store(&words)
	}
}
