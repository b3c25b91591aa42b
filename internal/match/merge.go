package match

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// Merge is [Report.Summarise] for one match, and also writes the games in order
// to a file from which the match can be resumed. That file may exist only as one of names.
func (r *Report) Merge(ctx context.Context, names []string, out *guard.File) (*Tally, error) {
	if !out.IsEmpty() && !slices.ContainsFunc(names, out.Is) {
		return nil, fmt.Errorf("%s exists; remove it, or list it among the files to keep its games", out.Name())
	}
	file, err := os.CreateTemp("", "kelso-report-*")
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()

	r.spool, r.OneMatch = &spool{file: file}, true
	tally, err := r.Summarise(ctx, names)
	if err != nil {
		return nil, err
	} else if r.incomplete {
		return tally, fmt.Errorf("%s was not written, because some input was refused", out.Name())
	}
	return tally, out.Replace(r.spool.writeInOrder)
}

// spool holds the text of games until they can be written in order.
type spool struct {
	file  *os.File
	size  int64
	games []spooled
}

type spooled struct {
	key  gameKey
	text *io.SectionReader
}

func (s *spool) keep(key gameKey, game *pdn.Game) error {
	size, err := s.file.WriteString(game.String())
	s.games = append(s.games, spooled{key, io.NewSectionReader(s.file, s.size, int64(size))})
	s.size += int64(size)
	return err
}

func (s *spool) writeInOrder(w io.Writer) error {
	slices.SortFunc(s.games, func(a, b spooled) int {
		return cmp.Or(cmp.Compare(a.key.match.openings, b.key.match.openings), cmp.Compare(a.key.number, b.key.number))
	})
	for _, game := range s.games {
		if _, err := io.Copy(w, game.text); err != nil {
			return err
		}
	}
	return nil
}
