package batch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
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

// CommandSetting is the name of the command among [Job.Settings].
const CommandSetting = "the command"

// description tells one job from another.
type description struct {
	Version  int               `json:"version"`
	Release  string            `json:"kelso"`
	Inputs   []describedInput  `json:"inputs"`
	Settings map[string]string `json:"settings"`
	// What follows is not in version 1. Build is a checksum of the program, with its network, book and small tables.
	Build  string `json:"build"`
	Tables string `json:"tables,omitempty"`
	// Reads holds the digests of [Job.AlsoReads], by name.
	Reads map[string]string `json:"reads,omitempty"`
}

type describedInput struct {
	File string `json:"file,omitempty"`
	FEN  string `json:"fen,omitempty"`
	// SHA256 is absent for what can be read only once. The entries vouch for that, item by item.
	SHA256 string `json:"sha256,omitempty"`
}

func (j Job) describe(ctx context.Context) (description, error) {
	program, _ := os.Executable() // if it cannot be read, the release alone tells builds apart
	job := description{
		Version: resumeVersion, Release: version.Number,
		Build:    digestOf(ctx, program, crc32.NewIEEE()), // SHA-256 would take longer than a small job
		Settings: map[string]string{}, Reads: map[string]string{},
	}
	if j.Tables != nil {
		job.Tables = j.Tables()
	}
	for _, name := range j.AlsoReads {
		if digest := digestOf(ctx, name, sha256.New()); digest != "" {
			job.Reads[asStored(name)] = digest
		}
	}
	for name, value := range j.Settings {
		job.Settings[name] = asStored(value)
	}
	for _, in := range j.Inputs {
		job.Inputs = append(job.Inputs, describedInput{asStored(in.File), asStored(in.FEN), digestOf(ctx, in.File, sha256.New())})
	}
	return job, ctx.Err()
}

// asStored returns a text as it comes back from JSON, which holds only UTF-8.
func asStored(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// digestOf leaves a file that cannot be read for the reader to report.
func digestOf(ctx context.Context, name string, digest hash.Hash) string {
	if info, err := os.Stat(name); name == textfile.Stdin || err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	_, _ = io.Copy(digest, file)
	return hex.EncodeToString(digest.Sum(nil))
}

func (d description) readsStream() bool {
	return slices.ContainsFunc(d.Inputs, func(in describedInput) bool { return in.File != "" && in.SHA256 == "" })
}

// differenceFrom says why the output of d is not that of now, or returns nil.
func (d description) differenceFrom(now description) error {
	if err := cmp.Or(d.otherInputs(now), d.otherSettings(now)); err != nil || d.Version == 1 {
		return err
	}
	switch {
	case d.Release != now.Release:
		return fmt.Errorf("it was made by Kelso %s", d.Release)
	case d.Build != now.Build:
		return errors.New("it was made by another build of Kelso")
	case d.Tables != now.Tables:
		return fmt.Errorf("it was made with other endgame tables (%s, not %s)", d.Tables, now.Tables)
	}
	for _, name := range slices.Sorted(maps.Keys(d.Reads)) {
		if d.Reads[name] != now.Reads[name] {
			return fmt.Errorf("it was made with %s, which has changed", name)
		}
	}
	return nil
}

func (d description) otherInputs(now description) error {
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
	return nil
}

func (d description) otherSettings(now description) error {
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(now.Settings)) {
		then, known := d.Settings[name]
		switch value := now.Settings[name]; {
		case then == value, !known && (value == "false" || value == "[]"): // a flag that is new, and not given
		case name == CommandSetting:
			return errors.New("it was made by another command")
		default:
			changes = append(changes, fmt.Sprintf("%s was %q, not %q", name, then, value))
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
