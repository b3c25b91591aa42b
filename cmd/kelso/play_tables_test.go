//go:build integration

package main

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web/tables"
)

func TestThePagesBuilderIsAProcessThatHoldsItsFolderUntilPaused(t *testing.T) {
	dir, build := t.TempDir(), tables.InChildProcess("kelso", "play", tableChild, "--")
	for range 2 {
		ctx, pause := context.WithCancel(t.Context())
		var rival error
		err := build(ctx, dir, 7, func(tables.Progress) {
			if rival == nil {
				rival = build(ctx, dir, 6, func(tables.Progress) {})
				pause()
			}
		})
		if pause(); rival == nil || !strings.Contains(rival.Error(), "another build is at work in") {
			t.Fatalf("the build ended with %v, and a second one with %v", err, rival)
		}
	}
}

func TestThePagesBuilderEndsWithItsServer(t *testing.T) {
	closedPipe := strings.NewReader("")
	if err := tables.RunChild(t.Context(), t.TempDir(), 7, closedPipe, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
