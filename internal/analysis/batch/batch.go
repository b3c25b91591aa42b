// Package batch runs one piece of work on every game or position of a
// command's inputs. It gives those commands the same manners: output in input
// order and as soon as it is ready, flat memory, a record for each refused
// item, shards, a progress bar, and an output file that can be resumed.
package batch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"iter"
	"regexp"
	"sync"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/progress"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

// backlog is how many items each worker may be ahead of the output.
const backlog = 32

// Job says where the items come from and where the output goes.
type Job struct {
	Inputs []Input
	Shard  shard.Shard
	// Out names the output file. If it is empty, Stdout is used.
	Out            string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// AlsoReads names files beside the inputs, such as a book. Out must not
	// replace them, and they must be the same on resuming.
	AlsoReads []string
	// Tables, if not nil, names the endgame tables in use, which must be the same too.
	Tables func() string
	// Settings, if not nil, holds all but the inputs that decides the output, by
	// the names that the user knows. It makes a job that writes Out resumable,
	// so the task must make each item's output from that item alone.
	Settings map[string]string
	// Resume goes on from where an earlier run of the same job stopped.
	Resume bool
}

// Item is one game or position, or the reason why it was refused.
type Item struct {
	Index   int // from 1, over all inputs and all shards; 0 for a file that could not be read
	Game    *pdn.Game
	Refusal *pdn.Error
	// Worker is below [Task.Workers], and the same for no two items in progress.
	Worker int
	// Bar is there for work that can tell how far it has come.
	Bar *progress.Bar
	// Outcome is for Work to fill in, if it has more to say than the output.
	Outcome *Outcome
}

// Outcome is what a resumed job must know of a record.
type Outcome struct {
	// Nodes measures the work. Of two records that were both interrupted, the one with more is kept.
	Nodes uint64
	// Faulty says that the item was read, and found wanting: see [Task.Faults].
	Faulty bool
}

// Faults describes the items that a task may find wanting.
type Faults struct {
	// Format takes their number and that of all items, as in "unsound: %d of %d problems".
	Format string
	// Sign finds their records in the output of Kelso 0.2.0, whose resume files did not mark them.
	Sign *regexp.Regexp
}

// Task says what to make of the items. Only Work is required.
type Task struct {
	// Work returns an item's output. A [*pdn.Error] refuses the item; any other error ends the job.
	// An output that comes after the context has ended is kept as unfinished.
	Work    func(context.Context, Item) ([]byte, error)
	Workers int
	// InOrder, if not nil, gets each item's output in turn, and returns what is to be written
	// of it. It can drop repeats, since it first gets the outputs of the job's earlier runs.
	InOrder func(output []byte) []byte
	// Refused returns the output for a refused item. The cause also goes to
	// Stderr, unless RecordsErrors says that this output is made for it.
	Refused       func(Item) []byte
	RecordsErrors bool
	// Faults is for work that sets [Outcome.Faulty]. The job then fails, in whichever run one was found.
	Faults *Faults
	// AgreesWithVersion1 says that Work finds what Kelso 0.2.0 found, and so may
	// add to its records. Other jobs that it left unfinished are done again.
	AgreesWithVersion1 bool
	// EndOfFile returns the output that follows a file's last item.
	EndOfFile func(FileSummary) []byte
	// Conclude returns the output that follows the last item, unless the work was cut short.
	Conclude       func() []byte
	Header, Footer []byte
	// Weigh, if not nil, asks for a progress bar: it returns what Work will add to it.
	Weigh func(*pdn.Game) int64
	Label string
}

// FileSummary describes a file that has been read to its end.
type FileSummary struct {
	Name                 string
	Read, Refused, Plies int
	Trailer              []string // the lines after the last game
}

// slot carries an item from the reader through a worker to the writer.
type slot struct {
	Item
	end       *FileSummary // instead of an item
	emptyFile bool
	output    []byte
	source    uint32 // a checksum of what was read, if the resume file needs one
	cutShort  bool   // the output is that of interrupted work
	outcome   Outcome
	earlier   *piece // what an earlier run left in its place, if anything
	err       error
	done      chan struct{}
}

// run does the task for the items that to does not hold yet.
func (j Job) run(ctx context.Context, task Task, to destination) (totals, error) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	bar := j.newBar(ctx, task)
	slots := j.slots(ctx)
	if to.resume != nil && to.resume.job.readsStream() {
		slots = withSources(slots)
	}
	next, stop := iter.Pull(slots)
	defer bar.Close()
	defer stop()
	defer running.Wait()
	defer cancel()

	out := newWriter(to, j.Stderr, task, bar)
	if err := out.catchUp(ctx, next); err != nil {
		return totals{}, err
	}
	workers := max(task.Workers, 1)
	todo, ordered := make(chan *slot, workers*backlog), make(chan *slot, workers*backlog)
	unsettled := to.resume.unsettled()
	running.Go(func() { feed(ctx, next, unsettled, todo, ordered) })
	for worker := range workers {
		running.Go(func() {
			for s := range todo {
				s.Worker, s.Bar, s.Outcome = worker, bar, &s.outcome
				s.work(ctx, task)
			}
		})
	}
	err := out.drain(ctx, ordered)
	return out.totals, err
}

// feed queues each slot twice: for whichever worker is free, and for the writer in order.
func feed(ctx context.Context, next func() (*slot, bool), unsettled []piece, todo, ordered chan<- *slot) {
	defer close(ordered)
	defer close(todo)
	for s, more := next(); more; s, more = next() {
		if s.done = make(chan struct{}); len(unsettled) > 0 {
			s.earlier, unsettled = &unsettled[0], unsettled[1:]
		}
		select {
		case ordered <- s:
			todo <- s
		case <-ctx.Done():
			return
		}
	}
}

func (s *slot) work(ctx context.Context, task Task) {
	defer close(s.done)
	if s.err = ctx.Err(); s.err != nil || s.Game == nil {
		return
	}
	if old := s.earlier; old != nil && (old.Kind == recordEntry || old.Kind == faultyEntry) {
		if s.output, s.outcome = old.output, (Outcome{old.Nodes, old.Kind == faultyEntry}); task.Weigh != nil {
			s.Bar.Skip(task.Weigh(s.Game))
		}
		return
	}
	s.output, s.err = task.Work(ctx, s.Item)
	s.cutShort = ctx.Err() != nil
	if refusal, ok := errors.AsType[*pdn.Error](s.err); ok {
		s.Refusal, s.err = refusal, nil
	}
}

func (s *slot) entry() entry {
	e := entry{Kind: recordEntry, Source: s.source, Nodes: s.outcome.Nodes}
	switch {
	case s.cutShort:
		e.Kind = interruptedEntry
	case s.Refusal != nil:
		e.Kind = refusalEntry
	case s.outcome.Faulty:
		e.Kind = faultyEntry
	}
	return e
}

// JSONLine returns a record as one line of JSON.
func JSONLine(record any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(record)
	return line.Bytes(), err
}

// RefusedAsJSON is a [Task.Refused] that gives an error record.
func RefusedAsJSON(item Item) []byte {
	// Strings and integers always encode.
	line, _ := JSONLine(struct {
		Error string `json:"error"`
		Index int    `json:"index,omitempty"`
		pdn.Place
	}{item.Refusal.Err.Error(), item.Index, item.Refusal.Place})
	return line
}

// RefusedAsRemarks is a [Task.Refused] for PDN output. It keeps the refused
// text as % lines, so that a rewritten file has lost nothing.
func RefusedAsRemarks(item Item) []byte {
	if item.Refusal.Text == "" {
		return nil
	}
	return []byte(pdn.Remarks(" Not read: "+item.Refusal.Err.Error(), item.Refusal.Text) + "\n")
}

// TrailerAsRemarks is a [Task.EndOfFile] for PDN output.
func TrailerAsRemarks(file FileSummary) []byte { return []byte(pdn.Remarks(file.Trailer...)) }
