package prepare

import (
	"encoding/json"
	"io"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
)

type positionRecord struct {
	FEN   string   `json:"fen"`
	Moves []string `json:"moves"`
	// Replies has one move at the side's turn, and Alternatives its others.
	Replies      []moveRecord `json:"replies"`
	Alternatives []moveRecord `json:"alternatives,omitempty"`
}

type moveRecord struct {
	Move   string        `json:"move"`
	Score  finding.Score `json:"score"`
	Result string        `json:"result,omitempty"`
	collection.Tally
	Only       bool     `json:"only,omitempty"`
	Trap       bool     `json:"trap,omitempty"`
	Untried    bool     `json:"untried,omitempty"`
	Unchecked  bool     `json:"unchecked,omitempty"`
	Better     string   `json:"better,omitempty"`
	Refutation []string `json:"refutation,omitempty"`
	Reason     string   `json:"reason,omitempty"`
}

// WriteJSON writes one line for each position from which the tree has a move.
func (t *Tree) WriteJSON(w io.Writer) error {
	nodes, fullest := t.root.all(), map[board.Position]*node{}
	for _, n := range nodes {
		if other := fullest[n.position]; other == nil || len(n.children) > len(other.children) {
			fullest[n.position] = n
		}
	}
	encoder := json.NewEncoder(w)
	for _, n := range nodes {
		if fullest[n.position] == n && len(n.children) > 0 {
			if err := encoder.Encode(t.record(n)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Tree) record(n *node) positionRecord {
	record := positionRecord{FEN: n.position.String(), Moves: finding.MoveTexts(t.gameAt(n).Moves())}
	for i, child := range n.children {
		if i > 0 && n.position.Turn() == t.side {
			record.Alternatives = append(record.Alternatives, child.record())
		} else {
			record.Replies = append(record.Replies, child.record())
		}
	}
	return record
}

func (n *node) record() moveRecord {
	record := moveRecord{
		Move: n.move.String(), Score: finding.Score(n.value), Tally: n.played,
		Only: n.only, Trap: n.trap, Untried: n.untried, Unchecked: n.unchecked,
		Refutation: finding.MoveTexts(n.refutation.Moves), Reason: n.refutation.Reason,
	}
	if n.proven != board.Unknown {
		record.Result = n.proven.String()
	}
	if n.fails {
		record.Better = n.better.String()
	}
	return record
}
