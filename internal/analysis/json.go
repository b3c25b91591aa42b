package analysis

import (
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

func (r report) json() ([]byte, error) {
	record := finding.RecordOf(r.position, r.Result)
	record.Interrupted = r.interrupted
	return batch.JSONLine(struct {
		Index int `json:"index"`
		pdn.Place
		Label string `json:"label,omitempty"`
		finding.Record
	}{r.index, r.place, r.label, record})
}
