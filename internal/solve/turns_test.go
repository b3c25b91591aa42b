package solve

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/search"
)

func effortFromTheStart(t *testing.T, job search.Request) *effort {
	job.Game = board.NewGame(board.Start())
	e := newEffort(New(Divide(testHash, job.Solve)), job)
	e.ctx, e.stop = context.WithCancel(t.Context())
	return e
}

// The copy of the ordinary search reaches its last depth before the other parts join in.
func TestAThreadThatRanOutOfWorkTakesUpLaterWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := effortFromTheStart(t, search.Request{Limits: search.Limits{Depth: 2, Nodes: 5000}, Threads: 2, Solve: true})
		e.begin()
		synctest.Wait()
		e.note(seat{}, search.Result{Lines: []search.Line{{Moves: board.Start().Moves()[:1]}}})
		e.endTurn(e.leader, false)
		synctest.Wait()
		if e.dismiss(); e.spent[wideAttack] == 0 || e.spent[proveDraws] == 0 {
			t.Errorf("the parts had %v nodes", e.spent)
		}
	})
}

func TestASearchGoesOnWhileAnotherThreadHasTheLastWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := effortFromTheStart(t, search.Request{})
		e.begin()
		defer e.dismiss()
		elsewhere, _ := e.pick(false)
		e.full[play], e.leader.done = true, true
		goesOn := make(chan bool, 1)
		go func() { goesOn <- e.lend() }()
		synctest.Wait()
		if e.endTurn(elsewhere, true); !<-goesOn {
			t.Error("the search ended during a turn")
		}
		if e.lend() {
			t.Error("the search goes on with no work left")
		}
	})
}
