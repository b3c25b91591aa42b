package problem

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/solve"
)

type problemRecord struct {
	Index int `json:"index"`
	pdn.Place
	Label string `json:"label,omitempty"`
	FEN   string `json:"fen"`
	solve.Bounds
	Estimate    string            `json:"estimate,omitempty"`
	Stated      string            `json:"stated,omitempty"`
	Keys        []string          `json:"keys"`
	Undecided   []string          `json:"undecided"`
	Solution    []string          `json:"solution"`
	ProvenPlies int               `json:"proven_plies"`
	Finished    bool              `json:"finished"`
	Overspent   bool              `json:"overspent,omitempty"`
	Variations  []variationRecord `json:"variations"`
	Duals       []dualRecord      `json:"duals"`
	Faults      []fault           `json:"faults"`
	Doubts      []fault           `json:"doubts"`
	Nodes       uint64            `json:"nodes"`
	Interrupted bool              `json:"interrupted,omitempty"`
}

type variationRecord struct {
	Ply   int      `json:"ply"`
	Moves []string `json:"moves"`
}

type dualRecord struct {
	Ply  int    `json:"ply"`
	Move string `json:"move"`
}

func (r report) json() ([]byte, error) {
	out := problemRecord{
		Index: r.index, Place: r.record.Place, Label: analysis.LabelOf(r.record), FEN: r.record.Start.String(), Bounds: r.Proven,
		Keys: finding.MoveTexts(r.Keys), Undecided: finding.MoveTexts(r.Undecided),
		Solution: finding.MoveTexts(r.Moves()), ProvenPlies: r.ProvenPlies, Finished: r.Finished, Overspent: r.Overspent,
		Variations: []variationRecord{}, Duals: []dualRecord{}, Faults: append([]fault{}, r.faults...),
		Doubts: append([]fault{}, r.doubts...), Nodes: r.Nodes, Interrupted: r.interrupted,
	}
	if r.Proven.Exact() == board.Unknown {
		out.Estimate = r.Value.String()
	}
	if claim := Stated(r.record); claim != board.Unknown {
		out.Stated = claim.String()
	}
	for ply, line := range r.variations {
		out.Variations = append(out.Variations, variationRecord{ply + 1, finding.MoveTexts(movesOf(line))})
	}
	for _, d := range r.Duals {
		out.Duals = append(out.Duals, dualRecord{d.Ply + 1, d.Move.String()})
	}
	return batch.JSONLine(out)
}

// variations yields each one with the index of the move that it replaces.
func (s Solution) variations(yield func(int, pdn.Line) bool) {
	for i, ply := range s.Line.Plies {
		for _, note := range ply.Notes {
			if note.Kind == pdn.VariationNote && !yield(i, *note.Line) {
				return
			}
		}
	}
}
