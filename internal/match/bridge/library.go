// Package bridge makes a CheckerBoard engine library speak UCI. Such libraries
// keep global state, print as they please and may crash, so each is given a
// process of its own.
package bridge

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"github.com/ebitengine/purego"

	"github.com/kelso-checkers/kelso/internal/wire/checkerboard"
)

// textSize is four times what the interface asks for, as engines overrun it.
const textSize = 4096

// Library is a loaded engine. It stays loaded until the process ends.
type Library struct {
	getMove func(squares *checkerboard.Board, color int32, maxTime float64, status *byte, playNow *int32, info, moreInfo int32, move *int32) int32
	command func(text, reply *byte) int32
	// Engines keep pointers into this between calls, so it lives as long as they do.
	shared *shared
}

type shared struct {
	squares checkerboard.Board
	status  [textSize]byte
	playNow int32
	move    [256]int32 // CheckerBoard's move structure, which only other variants need
}

// Load opens an engine library.
func Load(path string) (*Library, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	find, err := openLibrary(path)
	if err != nil {
		return nil, fmt.Errorf("cannot load a library for %s/%s: %w", runtime.GOOS, runtime.GOARCH, err)
	}
	getMove, getMoveErr := find("getmove")
	command, commandErr := find("enginecommand")
	if errors.Join(getMoveErr, commandErr) != nil {
		return nil, fmt.Errorf("%s is not a CheckerBoard engine: it must export getmove and enginecommand", path)
	}
	library := &Library{shared: new(shared)}
	purego.RegisterFunc(&library.getMove, getMove)
	purego.RegisterFunc(&library.command, command)
	if game, ok := library.ask("get gametype"); ok && game != "21" {
		return nil, fmt.Errorf("%s plays game type %s, not American checkers (21)", path, game)
	}
	return library, nil
}

// ask sends one of CheckerBoard's commands, and reports whether the engine knew it.
func (l *Library) ask(text string) (reply string, ok bool) {
	command, answer := make([]byte, len(text)+textSize), make([]byte, textSize)
	copy(command, text)
	ok = l.command(&command[0], &answer[0]) != 0
	return goString(answer), ok
}

// search returns the board after the engine's move, and its status line. What
// the engine claims about the result is dropped.
func (l *Library) search(call checkerboard.Call) (checkerboard.Board, string) {
	s := l.shared
	s.squares, s.status = call.Board, [textSize]byte{}
	l.getMove(&s.squares, call.Color, call.MaxTime.Seconds(), &s.status[0], &s.playNow, call.Info, call.MoreInfo, &s.move[0])
	return s.squares, goString(s.status[:])
}

// setPlayNow raises or lowers the flag that ends a search.
func (l *Library) setPlayNow(now bool) {
	var flag int32
	if now {
		flag = 1
	}
	atomic.StoreInt32(&l.shared.playNow, flag)
}

func goString(text []byte) string {
	text, _, _ = bytes.Cut(text, []byte{0})
	return string(bytes.Join(bytes.Fields(text), []byte(" ")))
}
