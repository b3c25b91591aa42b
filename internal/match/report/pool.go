package report

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// pool gathers the games of a [Job]. A game that is in two files counts once.
type pool struct {
	Job
	// results wait until all are read, which shows whether a name is one engine's.
	results     []record.Result
	seen        map[record.GameKey]uint32 // the builds that played it
	firstFile   string
	foreign     foreignGames
	incomplete  bool
	otherBuilds bool
	spool       *spool // nil unless merging
}

func (p *pool) read(ctx context.Context) (*Tally, error) {
	p.seen, p.foreign = map[record.GameKey]uint32{}, newForeignGames()
	for _, name := range p.Names {
		if err := p.readFile(ctx, name); err != nil {
			return nil, err
		}
	}
	p.warnOfUnrecordedChanges()
	separateNamesakes(p.results, p.warn)
	tally := NewTally()
	for _, result := range p.results {
		tally.Add(result)
	}
	return tally, nil
}

func (p *pool) refuse(refusal *pdn.Error) {
	p.incomplete = true
	if !p.JSON || json.NewEncoder(p.Stdout).Encode(refusal) != nil {
		fmt.Fprintln(p.Stderr, refusal)
	}
}

func (p *pool) readFile(ctx context.Context, name string) error {
	records, repeats := 0, 0
	p.foreign.beginFile()
	for game, refusal := range withPydraughtsPlayers(p.records(ctx, name)) {
		if records++; refusal != nil {
			p.refuse(refusal)
			continue
		}
		result, err := p.resultOf(game)
		if err != nil {
			p.refuse(&pdn.Error{Place: game.Place, Err: err})
			continue
		}
		if err := p.checkSameMatch(result.Identity, name); err != nil {
			p.refuse(&pdn.Error{Place: game.Place, Err: err})
			break
		}
		if result.Number == 0 {
			if p.foreign.isRepeat(result, game) {
				repeats++
				continue
			}
			result.Number = p.foreign.number(result.Names, game.Start)
		}
		key := result.Identity.GameKey(result.Number)
		if builds, seen := p.seen[key]; seen {
			repeats++
			p.otherBuilds = p.otherBuilds || builds != result.Identity.Builds
		} else if err := p.keep(key, result, game); err != nil {
			return err
		}
	}
	if records == 0 && ctx.Err() == nil {
		p.warn(fmt.Errorf("%s holds no game", name))
	}
	if repeats > 0 {
		p.warn(fmt.Errorf("%s: left out %s already counted", name, english.Plural(repeats, "game", "")))
	}
	return ctx.Err()
}

// resultOf believes the board where it has the last word: some programs write 1-0 for a win by White.
func (p *pool) resultOf(game *pdn.Game) (record.Result, error) {
	result, err := record.Read(game)
	if err != nil {
		return record.Result{}, err
	}
	if doubt := game.CheckResult(); doubt != nil {
		result.Outcome = record.SeenBy(game.Final().Turn(), board.Loss)
		p.warn(fmt.Errorf("%v: %w; it counts as a loss for %s, and the other results in the file may be the wrong way round too", game.Place, doubt, result.Loser()))
	}
	return result, nil
}

func (p *pool) keep(key record.GameKey, result record.Result, game *pdn.Game) error {
	p.seen[key], p.results = result.Identity.Builds, append(p.results, result)
	if p.spool == nil {
		return nil
	}
	return p.spool.keep(key, game)
}

// records passes over a torn last record, so that a running match can be read.
func (p *pool) records(ctx context.Context, name string) iter.Seq2[*pdn.Game, *pdn.Error] {
	return func(yield func(*pdn.Game, *pdn.Error) bool) {
		games := p.Files.Read(ctx, name, nil)
		if file := record.OpenOrdinary(name); file != nil {
			defer file.Close()
			if whole, end, _ := record.WholeGames(file); end == record.EndsTorn {
				p.warn(fmt.Errorf("%s: left out its last game, which is not completely written", name))
				games = pdn.NewEncodedReader(whole, name, p.Files.Encoding).All()
			}
		}
		games(func(game *pdn.Game, refusal *pdn.Error) bool { return ctx.Err() == nil && yield(game, refusal) })
	}
}

func (p *pool) checkSameMatch(id record.Identity, file string) error {
	if len(p.results) == 0 {
		p.firstFile = file
	} else if first := p.results[0].Identity; (p.Out != "" || p.SPRT != nil) && (id.Engines != first.Engines || id.Limits != first.Limits) {
		return fmt.Errorf("unlike the first game of %s, it was played with %s; --out and --sprt take one match, so the rest of the file is left out", p.firstFile, first.Difference(id))
	}
	return nil
}
