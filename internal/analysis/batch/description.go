package batch

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/textfile"
	"github.com/kelso-checkers/kelso/internal/system/version"
)

// description tells one job from another.
type description struct {
	Version  int               `json:"version"`
	Release  string            `json:"kelso"`
	Inputs   []describedInput  `json:"inputs"`
	Settings map[string]string `json:"settings"`
}

type describedInput struct {
	File string `json:"file,omitempty"`
	FEN  string `json:"fen,omitempty"`
	// SHA256 is absent for what can be read only once. The entries vouch for that, item by item.
	SHA256 string `json:"sha256,omitempty"`
}

func (j Job) describe(ctx context.Context) (description, error) {
	job := description{Version: resumeVersion, Release: version.Number, Settings: map[string]string{}}
	for name, value := range j.Settings {
		job.Settings[name] = asStored(value)
	}
	for _, in := range j.Inputs {
		job.Inputs = append(job.Inputs, describedInput{asStored(in.File), asStored(in.FEN), digestOf(ctx, in.File)})
	}
	return job, ctx.Err()
}

// asStored returns a text as it comes back from JSON, which holds only UTF-8.
func asStored(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// digestOf leaves a file that cannot be read for the reader to report.
func digestOf(ctx context.Context, name string) string {
	if info, err := os.Stat(name); name == textfile.Stdin || err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	digest := sha256.New()
	_, _ = io.Copy(digest, file)
	return hex.EncodeToString(digest.Sum(nil))
}

func (d description) readsStream() bool {
	return slices.ContainsFunc(d.Inputs, func(in describedInput) bool { return in.File != "" && in.SHA256 == "" })
}

// differenceFrom says why the output of d is not that of now, or returns nil.
func (d description) differenceFrom(now description) error {
	if d.Release != now.Release {
		return fmt.Errorf("it was made by Kelso %s", d.Release)
	}
	for i, in := range d.Inputs[:min(len(d.Inputs), len(now.Inputs))] {
		if in.File != now.Inputs[i].File || in.FEN != now.Inputs[i].FEN {
			return fmt.Errorf("it was made from other input, %s", in.File+in.FEN)
		} else if in != now.Inputs[i] {
			return fmt.Errorf("its input %s has changed", in.File)
		}
	}
	if len(d.Inputs) != len(now.Inputs) {
		return errors.New("it was made from another list of inputs")
	}
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(now.Settings)) {
		if then, known := d.Settings[name]; known && then != now.Settings[name] {
			changes = append(changes, fmt.Sprintf("%s was %q, not %q", name, then, now.Settings[name]))
		} else if !known {
			return errors.New("it was made by another command")
		}
	}
	if len(changes) > 0 {
		return fmt.Errorf("it was made with other settings (%s)", strings.Join(changes, "; "))
	}
	return nil
}

// withSources gives each slot the checksum of what was read, before any work can change that.
func withSources(slots iter.Seq[*slot]) iter.Seq[*slot] {
	return func(yield func(*slot) bool) {
		for s := range slots {
			var text string
			switch {
			case s.end != nil:
				text = strings.Join(s.end.Trailer, "\n")
			case s.Refusal != nil:
				text = s.Refusal.Error() + s.Refusal.Text
			default:
				text = s.Game.Label + s.Game.String()
			}
			s.source = crc32.ChecksumIEEE([]byte(text))
			if !yield(s) {
				return
			}
		}
	}
}
