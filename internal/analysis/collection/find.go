package collection

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Selection passes on the games that fit a filter, and counts them.
type Selection struct {
	filter               *Filter
	duplicates           *duplicates // nil if they are kept
	read, found, repeats int
}

// Select returns a Selection. If unique, it passes only the first copy of each game.
func Select(filter *Filter, unique bool) *Selection {
	s := &Selection{filter: filter}
	if unique {
		s.duplicates = newDuplicates()
	}
	return s
}

func (s *Selection) take(game *pdn.Game) (ply int, ok bool) {
	s.read++
	if ply, ok = s.filter.Match(game); !ok {
		return 0, false
	}
	if s.duplicates != nil && s.duplicates.isRepeat(game) {
		s.repeats++
		return 0, false
	}
	s.found++
	return ply, true
}

// IsEmpty reports whether games were read and none was selected.
func (s *Selection) IsEmpty() bool { return s.read > 0 && s.found == 0 }

// HasDropped reports whether any game that fitted was left out as a duplicate.
func (s *Selection) HasDropped() bool { return s.repeats > 0 }

// String tells how many games were selected.
func (s *Selection) String() string {
	text := fmt.Sprintf("found %d of %s", s.found, english.Plural(s.read, "game", ""))
	if s.repeats > 0 {
		text += ", and dropped " + english.Plural(s.repeats, "duplicate", "")
	}
	return text
}

// Find writes the selected games as PDN, or a record of each.
func Find(selection *Selection, asJSON bool) batch.Task {
	task := batch.Task{Work: func(_ context.Context, item batch.Item) ([]byte, error) {
		switch ply, ok := selection.take(item.Game); {
		case !ok:
			return nil, nil
		case asJSON:
			return batch.JSONLine(foundRecord{newGameRecord(item.Game), tagsByName(item.Game), ply})
		}
		return item.Game.Bytes(), nil
	}}
	if asJSON {
		task.Refused, task.RecordsErrors = batch.RefusedAsJSON, true
	}
	return task
}

type foundRecord struct {
	gameRecord
	Tags map[string]string `json:"tags"`
	Ply  int               `json:"ply"`
}

// tagsByName keeps the first of a repeated tag, as [pdn.Game.Tag] does.
func tagsByName(game *pdn.Game) map[string]string {
	tags := make(map[string]string, len(game.Tags))
	for _, tag := range game.Tags {
		if _, repeated := tags[tag.Name]; !repeated {
			tags[tag.Name] = tag.Value
		}
	}
	return tags
}
