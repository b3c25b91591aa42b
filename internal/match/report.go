package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/atomicfile"
)

// Report merges the records of one match, or of matches that differ only in
// their openings. A game that is in two files counts once.
type Report struct {
	// Refuse is told of each game or file that is left out.
	Refuse func(*pdn.Error)
	// Warn is told of what is doubtful but loses nothing.
	Warn func(error)

	tally     *Tally
	first     identity
	firstFile string
	builds    map[uint32]bool
	strangers strangers
	// spool holds the text of the games until they can be written in order.
	spool *os.File
	kept  []spooled
}

type spooled struct {
	key  gameKey
	text *io.SectionReader
}

// Summarise returns the totals of files, of which "-" is stdin.
func (r *Report) Summarise(ctx context.Context, files []string, stdin io.Reader) (*Tally, error) {
	r.tally, r.builds = newTally(), map[uint32]bool{}
	for _, name := range files {
		if err := r.readFile(ctx, name, stdin); err != nil {
			return nil, err
		}
	}
	if len(r.builds) > 1 {
		r.Warn(errors.New("the games were played by different builds of an engine"))
	}
	return r.tally, nil
}

// Merge is [Report.Summarise], and also writes the games in order to a file
// from which the match can be resumed. That file may exist only as one of files.
func (r *Report) Merge(ctx context.Context, files []string, stdin io.Reader, out string) (*Tally, error) {
	lock, err := lockRecord(out)
	if err != nil {
		return nil, err
	}
	defer unlockRecord(lock)
	if err := checkReplaceable(out, files); err != nil {
		return nil, err
	}
	if r.spool, err = os.CreateTemp("", "kelso-report-*"); err != nil {
		return nil, err
	}
	defer func() { _, _ = r.spool.Close(), os.Remove(r.spool.Name()) }()

	complete, refuse := true, r.Refuse
	r.Refuse = func(refusal *pdn.Error) { complete = false; refuse(refusal) }
	tally, err := r.Summarise(ctx, files, stdin)
	if err != nil {
		return nil, err
	} else if !complete {
		return tally, fmt.Errorf("%s was not written, because some input was refused", out)
	}
	return tally, atomicfile.Write(out, r.writeKept)
}

func checkReplaceable(out string, files []string) error {
	existing, err := os.Stat(out)
	if err != nil || slices.ContainsFunc(files, func(name string) bool {
		info, err := os.Stat(name)
		return err == nil && os.SameFile(info, existing) && info.Mode().IsRegular()
	}) {
		return nil
	}
	return fmt.Errorf("%s exists; remove it, or list it among the files to keep its games", out)
}

func (r *Report) writeKept(w io.Writer) error {
	slices.SortFunc(r.kept, func(a, b spooled) int {
		return cmp.Or(cmp.Compare(a.key.openings, b.key.openings), cmp.Compare(a.key.number, b.key.number))
	})
	for _, game := range r.kept {
		if _, err := io.Copy(w, game.text); err != nil {
			return err
		}
	}
	return nil
}

func (r *Report) readFile(ctx context.Context, name string, stdin io.Reader) error {
	repeats := 0
	for game, refusal := range r.records(ctx, name, stdin) {
		if refusal != nil {
			r.Refuse(refusal)
			continue
		}
		result, err := readResult(game)
		if err != nil {
			r.Refuse(&pdn.Error{Place: game.Place, Err: err})
			continue
		}
		if err := r.checkSameMatch(result.identity, name); err != nil {
			r.Refuse(&pdn.Error{Place: game.Place, Err: err})
			break
		}
		if result.Number == 0 {
			result.Number = r.strangers.number(result.Names, game.Start)
		}
		if !r.tally.add(result) {
			repeats++
		} else if err := r.keep(result, game); err != nil {
			return err
		}
	}
	if repeats > 0 {
		r.Warn(fmt.Errorf("%s: left out %s already counted", name, counted(repeats, "game")))
	}
	return ctx.Err()
}

// records passes over a torn last record, so that a running match can be read.
func (r *Report) records(ctx context.Context, name string, stdin io.Reader) iter.Seq2[*pdn.Game, *pdn.Error] {
	return func(yield func(*pdn.Game, *pdn.Error) bool) {
		games := pdn.ReadFile(ctx, name, stdin, nil)
		if file := openOrdinary(name); file != nil {
			defer file.Close()
			if whole, end, _ := wholeRecords(file); end == endsTorn {
				r.Warn(fmt.Errorf("%s: left out its last game, which is not completely written", name))
				games = pdn.NewReader(whole, name).All()
			}
		}
		games(func(game *pdn.Game, refusal *pdn.Error) bool { return ctx.Err() == nil && yield(game, refusal) })
	}
}

// openOrdinary returns nil for what cannot be read twice, or at all.
func openOrdinary(name string) *os.File {
	if info, err := os.Stat(name); name == "-" || err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, _ := os.Open(name)
	return file
}

func (r *Report) checkSameMatch(id identity, file string) error {
	if r.tally.games == 0 {
		r.first, r.firstFile = id, file
	}
	if id.engines != r.first.engines || id.limits != r.first.limits {
		return fmt.Errorf("unlike the first game of %s, it was played with %s; the rest of the file is left out", r.firstFile, r.first.difference(id))
	}
	r.builds[id.builds] = true
	return nil
}

func (r *Report) keep(result Result, game *pdn.Game) error {
	if r.spool == nil {
		return nil
	}
	offset, err := r.spool.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	size, err := r.spool.WriteString(game.String())
	r.kept = append(r.kept, spooled{gameKey{result.identity.openings, result.Number}, io.NewSectionReader(r.spool, offset, int64(size))})
	return err
}

// strangers numbers the games of other programs, so that a game pairs with the
// one before it if they began alike with the colours exchanged.
type strangers struct {
	last  int
	names [2]string
	start board.Position
}

func (s *strangers) number(names [2]string, start board.Position) int {
	s.last++
	if s.last%2 == 0 && (start != s.start || names != [2]string{s.names[1], s.names[0]}) {
		s.last++
	}
	s.names, s.start = names, start
	return s.last
}
