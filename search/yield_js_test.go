package search

import (
	"context"
	"syscall/js"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/team"
)

// searchUntil fails unless the search ends by ctx, long before its own limit.
func searchUntil(ctx context.Context, t *testing.T) {
	request := Request{Game: board.NewGame(board.Start()), Limits: Limits{MoveTime: 20 * time.Second}, Threads: 2}
	if result := newSearcher().Search(ctx, request); result.Elapsed >= request.Limits.MoveTime {
		t.Error("the search was not cancelled")
	}
}

func TestAGoroutineCanCancel(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	searchUntil(ctx, t)
}

func TestAJavaScriptEventCanCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	handler := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
	defer handler.Release()
	js.Global().Call("setTimeout", handler, 10)
	searchUntil(ctx, t)
}

// A page may call the engine from an event handler, and wait for the answer.
func TestACallFromJavaScriptGetsItsAnswer(t *testing.T) {
	handler := js.FuncOf(func(js.Value, []js.Value) any {
		request := Request{Game: board.NewGame(board.Start()), Limits: Limits{MoveTime: 3 * team.YieldInterval}}
		return newSearcher().Search(t.Context(), request).Depth
	})
	defer handler.Release()
	if depth := handler.Invoke(); depth.Type() != js.TypeNumber || depth.Int() < 1 {
		t.Errorf("the handler returned %v", depth)
	}
}
