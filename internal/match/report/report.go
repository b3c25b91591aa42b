// Package report adds up the results of matches, and says which engine is
// stronger: as text or JSON, for a running match or for recorded games.
package report

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// Job is a report on files of games.
type Job struct {
	Names []string
	Files pdn.Files
	Questions
	// Out, if not empty, gets the games in order, as a file from which the match
	// can be resumed. It may exist only as one of Names.
	Out string
	// Decisive, if not empty, gets the openings from which a game was won.
	Decisive       string
	Stdout, Stderr io.Writer
}

// Run prints the summary and writes the files. It returns [cli.ErrReported] if any game was left out as faulty.
func (j Job) Run(ctx context.Context) error {
	var files guard.Guard
	defer files.Close()
	merged, decisive, err := j.claim(&files)
	if err != nil {
		return err
	}
	p := pool{Job: j}
	if merged != nil {
		if p.spool, err = newSpool(); err != nil {
			return err
		}
		defer p.spool.close()
	}
	tally, err := p.read(ctx)
	if err != nil {
		return err
	}
	if err := j.Anchor.Check(tally.names()); err != nil && tally.games > 0 {
		return err
	}
	if j.SPRT != nil && tally.games > 0 && !tally.isDuel() {
		j.warn(errors.New("--sprt compares two engines, and these games have more"))
	}
	err = errors.Join(p.writeMerged(merged), tally.Write(j.Stdout, j.Questions), p.writeDecisive(decisive, tally))
	if err == nil && p.incomplete {
		return cli.ErrReported
	}
	return err
}

func (j Job) warn(doubt error) { fmt.Fprintln(j.Stderr, "warning:", doubt) }

// claim returns nil for each file that is not asked for.
func (j Job) claim(files *guard.Guard) (merged, decisive *guard.File, err error) {
	files.ReadsStdin(j.Files.Stdin)
	if j.Out != "" { // first, because it alone may be among the inputs
		if merged, err = files.Claim(j.Out); err != nil {
			return nil, nil, err
		} else if !merged.IsEmpty() && !slices.ContainsFunc(j.Names, merged.Is) {
			return nil, nil, fmt.Errorf("%s exists; remove it, or list it among the files to keep its games", j.Out)
		}
	}
	files.Reads(j.Names...)
	if err = files.Prints(j.Stdout); err == nil && j.Decisive != "" {
		decisive, err = files.Claim(j.Decisive)
	}
	return merged, decisive, err
}

func (p *pool) writeMerged(file *guard.File) error {
	switch {
	case file == nil:
		return nil
	case p.incomplete:
		return fmt.Errorf("%s was not written, because some input was refused", file.Name())
	}
	return file.Replace(p.spool.writeInOrder)
}

func (p *pool) writeDecisive(file *guard.File, tally *Tally) error {
	switch {
	case file == nil:
		return nil
	case p.incomplete && !file.IsEmpty():
		return fmt.Errorf("%s is left as it was, because some input was refused", file.Name())
	case len(tally.decisiveOpenings()) == 0:
		p.warn(fmt.Errorf("no opening was decisive, so %s was not written", file.Name()))
		return nil
	}
	return file.Replace(tally.writeDecisive)
}
