package match

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/match/report"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// Match is a match that is ready to be played or resumed.
type Match struct {
	config   Config
	identity record.Identity
	journal  *journal        // nil when nothing is recorded
	tables   *endgame.Tables // nil without table adjudication
	entrants []record.Entrant
	titles   ballots.Titles
	upgraded bool // the games taken up were played by an earlier Kelso
	tally    *report.Tally
	// mutex guards the journal and the tally during Play.
	mutex    sync.Mutex
	logMutex sync.Mutex
}

// Open takes up the games already in config.Out, which it claims from files.
func Open(ctx context.Context, config Config, files *guard.Guard) (*Match, error) {
	m := &Match{config: config, tally: report.NewTally(), titles: ballots.NewTitles()}
	var builds []string
	for _, program := range config.Engines {
		builds = append(builds, program.Checksum())
		m.entrants = append(m.entrants, entrantOf(program, builds[len(builds)-1]))
	}
	if m.identity = config.identity(builds); config.Out == "" {
		return m, nil
	}
	var err error
	if m.journal, err = openJournal(ctx, files, config.Out, m.takeUp); err != nil {
		return nil, err
	}
	return m, nil
}

// takeUp counts a recorded game, if it is one of this match.
func (m *Match) takeUp(result record.Result) error {
	recorded := result.Identity
	// Kelso 0.1.0 recorded no engine's own build. Where Kelso itself plays, its
	// upgrade has changed the digest of them all, which so shows nothing more.
	if recorded.Engines == m.identity.Engines && result.Entrants[0].Build == "" && m.config.fieldsKelso() && recorded.Builds != m.identity.Builds {
		recorded.Builds, m.upgraded = m.identity.Builds, true
	}
	if difference := m.identity.Difference(recorded); difference != "" {
		return fmt.Errorf("it was played with %s; to start a new match, give another --out", difference)
	}
	result.Names = m.config.namesAsGiven(result.Names)
	m.tally.Add(result)
	return nil
}

// Close makes the record durable.
func (m *Match) Close() error {
	if m.journal == nil {
		return nil
	}
	return m.journal.close()
}

// Tally returns the results so far. While Play runs, only its callback may use them.
func (m *Match) Tally() *report.Tally { return m.tally }

// Remaining returns the most games that Play would play, or -1 if there is no limit.
func (m *Match) Remaining() int {
	if m.isDecided() {
		return 0
	}
	if m.config.Games == 0 {
		return -1
	}
	count := 0
	for f := range m.config.fixtures() {
		if !m.isPlayed(f) {
			count++
		}
	}
	return count
}

func (m *Match) isPlayed(f fixture) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.tally.Has(m.identity.GameKey(f.number))
}

func (m *Match) isDecided() bool { return m.config.stopsEarly() && m.tally.IsDecided(m.config.SPRT) }

// errDecided ends the games in progress once the SPRT has its verdict.
var errDecided = errors.New("the test is decided")

// Play plays the games that are missing, and calls finished after each, one
// call at a time. A game that is interrupted leaves no trace. No engine is
// left running when it returns.
func (m *Match) Play(ctx context.Context, finished func(record.Result) error) error {
	workers := m.config.Concurrency
	if remaining := m.Remaining(); remaining == 0 {
		return nil
	} else if remaining > 0 {
		workers = min(workers, remaining)
	}
	if m.config.Adjudication.Tables {
		m.tables = endgame.Open(m.config.Tables)
		defer m.tables.Close()
	}
	group, ctx := errgroup.WithContext(ctx)
	queue := make(chan fixture)
	group.Go(func() error { return m.schedule(ctx, queue) })
	for worker := range workers {
		group.Go(func() error { return m.work(ctx, worker+1, queue, finished) })
	}
	if err := group.Wait(); err != errDecided {
		return err
	}
	return nil
}

func (m *Match) schedule(ctx context.Context, queue chan<- fixture) error {
	defer close(queue)
	for f := range m.config.fixtures() {
		if m.isPlayed(f) {
			continue
		}
		select {
		case queue <- f:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// work plays one game after another with its own process of each engine.
func (m *Match) work(ctx context.Context, worker int, queue <-chan fixture, finished func(record.Result) error) error {
	var seats []*seat
	defer func() {
		var closing sync.WaitGroup
		for _, seat := range seats {
			closing.Go(seat.close)
		}
		closing.Wait()
	}()
	// Starting them all now shows a mistake before any time is spent.
	for i, program := range m.config.Engines {
		seats = append(seats, &seat{program: program, log: m.logger(worker, program.Name)})
		if err := seats[i].start(ctx, m.config.Timeout); err != nil {
			return err
		}
	}
	var prober *endgame.Prober
	if m.tables != nil {
		prober = m.tables.NewProber()
	}
	for f := range queue {
		played, err := playGame(ctx, &m.config, f, seats, prober)
		if err == nil {
			err = m.finish(played, finished)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Match) finish(played playedGame, finished func(record.Result) error) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	// A latecomer could carry the ratio back inside its bounds.
	if m.isDecided() {
		return errDecided
	}
	played.Identity, played.Opening, played.Title = m.identity, played.fixture.opening, m.titles.Of(played.fixture.opening.Game())
	for side, engine := range played.fixture.engines {
		played.Entrants[side] = m.entrants[engine]
	}
	if m.journal != nil {
		if err := m.journal.append(played.pdn(&m.config)); err != nil {
			return err
		}
	}
	m.tally.Add(played.Result)
	if err := finished(played.Result); err != nil || !m.isDecided() {
		return err
	}
	return errDecided
}
