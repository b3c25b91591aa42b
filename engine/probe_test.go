package engine

import (
	"testing"

	"github.com/kelso-checkers/kelso/board"
)

func TestProbeKnowsOnlyWhatTheTablesHold(t *testing.T) {
	e := New()
	defer e.Close()
	ending, _ := board.ParseFEN("W:WK14,K15:BK32")
	if e.Probe(ending) != board.Win || e.Probe(board.Start()) != board.Unknown {
		t.Errorf("got %v and %v", e.Probe(ending), e.Probe(board.Start()))
	}
	if err := e.SetOption("EndgamePieces", "0"); err != nil || e.Probe(ending) != board.Unknown {
		t.Errorf("without tables, got %v and %v", e.Probe(ending), err)
	}
}
