//go:build integration

package driver_test

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// CONTRIBUTING.md tells where to get the library and the tables.
func TestTheRealDriverAgreesOnEveryPosition(t *testing.T) {
	files := driver.Files{Dir: os.Getenv("KELSO_DRIVER_TABLES"), Library: os.Getenv("KELSO_DRIVER")}
	for _, threads := range []int{1, 4} {
		t.Run(fmt.Sprint("threads=", threads), func(t *testing.T) {
			source, err := files.Open(4, 16<<20)
			if err != nil {
				t.Fatalf("KELSO_DRIVER must name egdb64.dll, and KELSO_DRIVER_TABLES a folder of four pieces: %v", err)
			}
			tables, splits := beyond(t, 2, source), make(chan index.Split)
			var workers sync.WaitGroup
			var all, captures, threats, wrong atomic.Int64
			for range threads {
				prober, truth := tables.NewProber(), embedded(t)
				workers.Go(func() {
					for split := range splits {
						for p := range split.Grid().Positions() {
							if all.Add(2); p.HasCapture() {
								captures.Add(2)
							} else if p.Pass().HasCapture() {
								threats.Add(2)
							}
							want := truth.Probe(p)
							for _, p := range [...]board.Position{p, p.Flip()} {
								if got := prober.Probe(p); got != want && wrong.Add(1) < 10 {
									t.Errorf("%v is a %v, not a %v", p, want, got)
								}
							}
						}
					}
				})
			}
			for _, split := range append(index.Splits(3), index.Splits(4)...) {
				splits <- split
			}
			close(splits)
			workers.Wait()
			t.Logf("%v: %d positions, %d with a capture, %d more with a threat; %d differ", tables, all.Load(), captures.Load(), threats.Load(), wrong.Load())
		})
	}
}
