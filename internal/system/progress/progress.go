// Package progress shows how far long work has come.
package progress

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// Bar is a progress bar with the time left. It draws only on a terminal, and
// is safe for concurrent use. Its methods return no errors, because a failure
// to draw must not stop the work.
type Bar struct{ bar *progressbar.ProgressBar }

// New starts a bar on w. A total of -1 means that the amount of work is unknown.
func New(w io.Writer, label string, total int64) *Bar {
	if !IsTerminal(w) || total == 0 {
		return &Bar{}
	}
	return &Bar{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionSetRenderBlankState(true),
	)}
}

func (b *Bar) draw(change func(*progressbar.ProgressBar) error) {
	if b.bar != nil {
		_ = change(b.bar)
	}
}

// Add records more finished work.
func (b *Bar) Add(amount int64) {
	b.draw(func(bar *progressbar.ProgressBar) error { return bar.Add64(amount) })
}

// Skip takes work that an earlier run did off the total, so that the time left stays true.
func (b *Bar) Skip(amount int64) {
	b.draw(func(bar *progressbar.ProgressBar) error {
		if total := bar.GetMax64(); total > amount {
			bar.ChangeMax64(total - amount)
		}
		return nil
	})
}

// Set records how much is finished in all.
func (b *Bar) Set(amount int64) {
	b.draw(func(bar *progressbar.ProgressBar) error { return bar.Set64(amount) })
}

// Label replaces the text before the bar.
func (b *Bar) Label(label string) {
	b.draw(func(bar *progressbar.ProgressBar) error { bar.Describe(label); return nil })
}

// Clear wipes the bar so that a line can be printed. The next change draws it again.
func (b *Bar) Clear() { b.draw((*progressbar.ProgressBar).Clear) }

// Close removes the bar for good.
func (b *Bar) Close() {
	b.Clear()
	b.draw((*progressbar.ProgressBar).Finish)
}
