package store

import (
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Summary is what some tables hold, and the size of their files.
type Summary struct {
	tablefile.Tally
	// Quiet counts the positions without a capture, in tables of version 2.
	Quiet                     tablefile.Tally
	ValueBytes, DistanceBytes uint64
}

// Summarize adds up the headers of some splits' tables.
func (l Location) Summarize(splits ...index.Split) (Summary, error) {
	var summary Summary
	var ids []tablefile.ID
	for _, split := range splits {
		ids = append(ids, l.Folder(split.Pieces()).TablesOf(split)...)
	}
	for _, id := range ids {
		file, err := l.Open(id)
		if err != nil {
			return Summary{}, err
		}
		file.Close()
		if id.Kind == tablefile.Distances {
			summary.DistanceBytes += uint64(file.Bytes)
		} else {
			summary.ValueBytes += uint64(file.Bytes)
			summary.Add(file.Tally)
			summary.Quiet.Add(file.Quiet)
		}
	}
	return summary, nil
}
