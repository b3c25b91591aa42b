package match

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Report pools recorded games. A game that is in two files counts once.
type Report struct {
	Files pdn.Files
	// OneMatch refuses games that differ from the first in more than their openings.
	OneMatch bool
	// Refuse is told of each game or file that is left out.
	Refuse func(*pdn.Error)
	// Warn is told of what is doubtful but loses nothing.
	Warn func(error)

	// results wait until all are read, which shows whether a name is one engine's.
	results     []Result
	seen        map[gameKey]uint32 // the builds that played it
	firstFile   string
	strangers   strangers
	incomplete  bool
	otherBuilds bool
	spool       *spool // nil unless merging
}

// Summarise returns the totals of the named files.
func (r *Report) Summarise(ctx context.Context, names []string) (*Tally, error) {
	r.seen = map[gameKey]uint32{}
	for _, name := range names {
		if err := r.readFile(ctx, name); err != nil {
			return nil, err
		}
	}
	r.warnOfUnrecordedChanges()
	separateNamesakes(r.results, r.Warn)
	tally := newTally()
	for _, result := range r.results {
		tally.add(result)
	}
	return tally, nil
}

func (r *Report) refuse(refusal *pdn.Error) {
	r.incomplete = true
	r.Refuse(refusal)
}

func (r *Report) readFile(ctx context.Context, name string) error {
	repeats := 0
	for game, refusal := range withPydraughtsPlayers(r.records(ctx, name)) {
		if refusal != nil {
			r.refuse(refusal)
			continue
		}
		result, err := r.resultOf(game)
		if err != nil {
			r.refuse(&pdn.Error{Place: game.Place, Err: err})
			continue
		}
		if err := r.checkSameMatch(result.identity, name); err != nil {
			r.refuse(&pdn.Error{Place: game.Place, Err: err})
			break
		}
		if result.Number == 0 {
			result.Number = r.strangers.number(result.Names, game.Start)
		}
		key := result.identity.gameKey(result.Number)
		if builds, seen := r.seen[key]; seen {
			repeats++
			r.otherBuilds = r.otherBuilds || builds != result.identity.builds
		} else if err := r.keep(key, result, game); err != nil {
			return err
		}
	}
	if repeats > 0 {
		r.Warn(fmt.Errorf("%s: left out %s already counted", name, counted(repeats, "game")))
	}
	return ctx.Err()
}

// resultOf believes the board where it has the last word: some programs write 1-0 for a win by White.
func (r *Report) resultOf(game *pdn.Game) (Result, error) {
	result, err := readResult(game)
	if err != nil {
		return Result{}, err
	}
	if doubt := game.CheckResult(); doubt != nil {
		result.Outcome = seenBy(game.Final().Turn(), board.Loss)
		r.Warn(fmt.Errorf("%v: %w; it counts as a loss for %s, and the other results in the file may be the wrong way round too", game.Place, doubt, result.Loser()))
	}
	return result, nil
}

func (r *Report) keep(key gameKey, result Result, game *pdn.Game) error {
	r.seen[key], r.results = result.identity.builds, append(r.results, result)
	if r.spool == nil {
		return nil
	}
	return r.spool.keep(key, game)
}

// records passes over a torn last record, so that a running match can be read.
func (r *Report) records(ctx context.Context, name string) iter.Seq2[*pdn.Game, *pdn.Error] {
	return func(yield func(*pdn.Game, *pdn.Error) bool) {
		games := r.Files.Read(ctx, name, nil)
		if file := openOrdinary(name); file != nil {
			defer file.Close()
			if whole, end, _ := wholeRecords(file); end == endsTorn {
				r.Warn(fmt.Errorf("%s: left out its last game, which is not completely written", name))
				games = pdn.NewEncodedReader(whole, name, r.Files.Encoding).All()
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
	if len(r.results) == 0 {
		r.firstFile = file
	} else if first := r.results[0].identity; r.OneMatch && (id.engines != first.engines || id.limits != first.limits) {
		return fmt.Errorf("unlike the first game of %s, it was played with %s; --out and --sprt take one match, so the rest of the file is left out", r.firstFile, first.difference(id))
	}
	return nil
}

// warnOfUnrecordedChanges speaks for the records of Kelso 0.1.0, which tell of
// options and builds only by a digest for the whole match.
func (r *Report) warnOfUnrecordedChanges() {
	otherOptions := false
	first := map[[2]string]Result{}
	for _, result := range r.results {
		pairing := [2]string{slices.Min(result.Names[:]), slices.Max(result.Names[:])}
		earlier, met := first[pairing]
		switch {
		case result.identity == identity{}:
		case !met:
			first[pairing] = result
		case result.entrants[0].build != "" && earlier.entrants[0].build != "":
		case result.identity.engines != earlier.identity.engines:
			otherOptions = true
		case result.identity.builds != earlier.identity.builds:
			r.otherBuilds = true
		}
	}
	if otherOptions {
		r.Warn(errors.New("the same names meet in matches with other engines or options, and some records do not say which: one name may cover two engines"))
	}
	if r.otherBuilds {
		r.Warn(errors.New("the games were played by different builds of an engine"))
	}
}

// strangers numbers the games of other programs, so that a game pairs with the
// latest one without a partner that began alike with the colours exchanged.
type strangers struct {
	pairs   int
	waiting map[beginning][]int
}

type beginning struct {
	names [2]string
	start board.Position
}

func (s *strangers) number(names [2]string, start board.Position) int {
	mirror := beginning{[2]string{names[1], names[0]}, start}
	if partners := s.waiting[mirror]; len(partners) > 0 {
		s.waiting[mirror] = partners[:len(partners)-1]
		return partners[len(partners)-1] + 1
	}
	if s.waiting == nil {
		s.waiting = map[beginning][]int{}
	}
	s.pairs++
	own := beginning{names, start}
	s.waiting[own] = append(s.waiting[own], 2*s.pairs-1)
	return 2*s.pairs - 1
}
