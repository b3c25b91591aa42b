package report

import (
	"cmp"
	"io"
	"os"
	"slices"

	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// spool holds the text of games until they can be written in order.
type spool struct {
	file  *os.File
	size  int64
	games []spooled
}

type spooled struct {
	key  record.GameKey
	text *io.SectionReader
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "kelso-report-*")
	return &spool{file: file}, err
}

func (s *spool) close() { _, _ = s.file.Close(), os.Remove(s.file.Name()) }

func (s *spool) keep(key record.GameKey, game *pdn.Game) error {
	size, err := s.file.WriteString(game.String())
	s.games = append(s.games, spooled{key, io.NewSectionReader(s.file, s.size, int64(size))})
	s.size += int64(size)
	return err
}

func (s *spool) writeInOrder(w io.Writer) error {
	slices.SortFunc(s.games, func(a, b spooled) int {
		return cmp.Or(cmp.Compare(a.key.Match.Openings, b.key.Match.Openings), cmp.Compare(a.key.Number, b.key.Number))
	})
	for _, game := range s.games {
		if _, err := io.Copy(w, game.text); err != nil {
			return err
		}
	}
	return nil
}
