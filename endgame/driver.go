package endgame

import (
	"cmp"
	"fmt"
	"math"

	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

// OpenWith is [Open] with the values of a source beyond config's tables. It is for
// Kelso's own tests and measurements, and no other program can make a source.
func OpenWith(config Config, source *driver.Source) *Tables {
	return &Tables{config: config, standIn: source}
}

// ownDir returns the folder of Kelso's own tables. Those that the user has
// built still serve beside another program's, as only they have distances.
func (t *Tables) ownDir() string {
	if c := driver.Survey(t.config.Dir); c.Others && !c.Kelsos {
		return DefaultDir()
	}
	return t.config.Dir
}

// openSource adds another program's tables, if the folder has any and they pass the check.
func (t *Tables) openSource() (err error) {
	source, limit := t.standIn, cmp.Or(t.config.MaxPieces, math.MaxInt)
	if source == nil {
		if limit <= t.store.Scope().Whole || !driver.IsNeeded(t.config.Dir) {
			return nil
		}
		files := driver.Files{Dir: t.config.Dir, Library: t.config.Driver}
		if source, err = files.Open(limit, t.cacheBytes()); err != nil {
			return err
		}
	}
	builtIn := store.New(store.Location{}, index.NewScope(embedded.Pieces, false), t.cacheBytes(), func(error, index.Scope) {})
	defer builtIn.Close()
	checked := *source
	if checked.Pieces, err = driver.Check(source, builtIn); err != nil {
		source.Close()
		return err
	}
	t.source.Store(&checked)
	return nil
}

// dropSource gives up another program's tables for good, and warns if err is not nil.
func (t *Tables) dropSource(err error) {
	if source := t.source.Swap(nil); source != nil {
		source.Close()
		t.warnOfSource(err)
	}
}

func (t *Tables) warnOfSource(err error) {
	if err != nil && t.config.Warn != nil {
		t.config.Warn(fmt.Errorf("endgame folder %s is refused: %w; using Kelso's own tables of up to %v", t.config.Dir, err, t.store.Scope()))
	}
}
