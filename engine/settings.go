package engine

import (
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/system/memory"
)

const (
	mebibyte = 1 << 20
	// maxMebibytes bounds the sizes that front ends offer. The machine's memory is checked besides.
	maxMebibytes = min(1<<20, math.MaxInt/mebibyte)
)

// settings is the options' values in the form that a search uses.
type settings struct {
	texts map[string]string // by option name; read only under the engine's lock
	warn  func(error)

	hashBytes    int
	threads      int
	multiPV      int
	moveOverhead time.Duration
	level        int
	seed         int
	selection    book.Selection
	ownBook      *book.Book // nil for the embedded one
	tables       tableSettings
}

// tableSettings says which endgame tables to open. Any change reopens them.
type tableSettings struct {
	dir, driver string
	pieces      int // 0 for no tables
	cacheBytes  int
}

// Options lists every option, in the order in which to show them.
func Options() []Option {
	return []Option{{
		Name: "Hash", Kind: Number, Default: "64", Min: 1, Max: maxMebibytes,
		Help:  "MiB for remembering searched positions",
		store: func(s *settings, v value) error { return s.setHashBytes(v.number * mebibyte) },
	}, {
		Name: "Clear Hash", Kind: Button,
		Help:  "forget what earlier searches learned",
		press: (*Engine).clearHash,
	}, {
		Name: "Threads", Kind: Number, Default: "1", Min: 1, Max: 256,
		Help:  "threads that search together",
		store: func(s *settings, v value) error { s.threads = v.number; return nil },
	}, {
		Name: "MultiPV", Kind: Number, Default: "1", Min: 1, Max: 64,
		Help:  "best moves to score, each with its line",
		store: func(s *settings, v value) error { s.multiPV = v.number; return nil },
	}, {
		Name: "Ponder", Kind: Switch, Default: "false",
		Help: "tells a GUI that it may let the engine think on the opponent's time",
	}, {
		Name: "Move Overhead", Kind: Number, Default: "10", Min: 0, Max: 10000,
		Help:  "ms kept back from a clock for delays outside the engine",
		store: func(s *settings, v value) error { s.moveOverhead = milliseconds(v.number); return nil },
	}, {
		Name: "Level", Kind: Number, Default: "8", Min: 1, Max: fullStrength,
		Help:  "playing strength, from 1 for a beginner to 8 for full strength",
		store: func(s *settings, v value) error { s.level = v.number; return nil },
	}, {
		Name: "Seed", Kind: Number, Default: "0", Min: 0, Max: math.MaxInt32,
		Help:  "0 varies chance choices each game; any other number repeats them",
		store: func(s *settings, v value) error { s.seed = v.number; return nil },
	}, {
		Name: "Book", Kind: Choice, Default: "good", Choices: []string{"off", "all", "good", "best"},
		Help:  "which moves of the opening book to play",
		store: func(s *settings, v value) error { s.selection = bookSelections[v.number]; return nil },
	}, {
		Name: "BookFile", Kind: Text,
		Help:  "an opening book of your own; empty for the embedded one",
		store: func(s *settings, v value) error { return s.setBookFile(v.text) },
	}, {
		Name: "EndgamePath", Kind: Text, Default: endgame.DefaultDir(),
		Help:  "folder of the larger endgame tables; empty for the embedded ones alone",
		store: func(s *settings, v value) error { return s.setTableDir(v.text) },
	}, {
		Name: "EndgamePieces", Kind: Number, Default: "24", Min: 0, Max: 24,
		Help:  "most pieces for which to use tables; 0 turns them off",
		store: func(s *settings, v value) error { s.tables.pieces = v.number; return nil },
	}, {
		Name: "EndgameCache", Kind: Number, Default: "64", Min: 1, Max: maxMebibytes,
		Help:  "MiB for the parts of the tables in use",
		store: func(s *settings, v value) error { return s.setTableCache(v.number * mebibyte) },
	}, {
		Name: "EndgameDriver", Kind: Text,
		Help:  "egdb64.dll, for Kingsrow's tables in EndgamePath; empty to look for it",
		store: func(s *settings, v value) error { return s.setDriver(v.text) },
	}}
}

// handicap returns the level that holds play back, unless it is at full strength.
func (s settings) handicap() (l level, ok bool) {
	if s.level == fullStrength {
		return level{}, false
	}
	l = levels[s.level-1]
	l.tablePieces = min(l.tablePieces, s.tables.pieces)
	return l, true
}

func milliseconds(count int) time.Duration { return time.Duration(count) * time.Millisecond }

func defaultSettings() settings {
	s := settings{texts: map[string]string{}}
	for _, option := range Options() {
		if err := s.set(option, option.Default); err != nil {
			panic("engine: invalid default: " + err.Error())
		}
	}
	return s
}

func (e *Engine) currentSettings() settings {
	e.settingsMu.Lock()
	defer e.settingsMu.Unlock()
	return e.settings
}

func (s *settings) set(option Option, text string) error {
	parsed, err := option.parse(text)
	if err == nil && option.store != nil {
		err = option.store(s, parsed)
	}
	if err == nil {
		s.texts[option.Name] = parsed.text
	}
	return err
}

func (s *settings) setHashBytes(bytes int) error {
	if err := checkMemory("Hash", s.hashBytes, bytes); err != nil {
		return err
	}
	s.hashBytes = bytes
	return nil
}

func (s *settings) setTableCache(bytes int) error {
	if err := checkMemory("EndgameCache", s.tables.cacheBytes, bytes); err != nil {
		return err
	}
	s.tables.cacheBytes = bytes
	return nil
}

func (s *settings) setTableDir(dir string) error {
	// The default folder is absent until somebody builds tables.
	if dir != "" && !store.IsDefault(dir) {
		if info, err := os.Stat(dir); err != nil {
			return fmt.Errorf("EndgamePath %q: %w", excerpt.Of(dir), errors.Unwrap(err))
		} else if !info.IsDir() {
			return fmt.Errorf("EndgamePath %q is a file, not a folder", excerpt.Of(dir))
		}
	}
	if err := driver.Refusal(dir); err != nil {
		return err
	}
	s.tables.dir = dir
	return nil
}

func (s *settings) setDriver(path string) error {
	if path != "" {
		if info, err := os.Stat(path); err != nil {
			return fmt.Errorf("EndgameDriver %q: %w", excerpt.Of(path), errors.Unwrap(err))
		} else if info.IsDir() {
			return fmt.Errorf("EndgameDriver %q is a folder, not a file", excerpt.Of(path))
		}
	}
	s.tables.driver = path
	return nil
}

// checkMemory refuses a size that the process may not have. The default, which
// replaces 0, is never refused, nor is a size that reuses the old one's memory.
func checkMemory(option string, old, bytes int) error {
	if old == 0 || bytes <= old {
		return nil
	}
	if err := memory.Check(uint64(bytes)); err != nil {
		return fmt.Errorf("%s of %d MiB is %w", option, bytes/mebibyte, err)
	}
	return nil
}
