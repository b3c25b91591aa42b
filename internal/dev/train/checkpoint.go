package train

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/kelso-checkers/kelso/internal/core/network"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// checkpoint is the state of a fitting between two epochs.
type checkpoint struct {
	Settings string
	Epochs   int
	Phases   [network.Phases]optimiserState
}

type optimiserState struct {
	Steps                 int
	Weights, Mean, Square []float32
}

// settings describes all that decides the result, so that only the same run is resumed.
func (f *fitting) settings() string {
	start := "network " + network.EmbeddedName()
	if f.Fresh {
		start = "random weights"
	}
	return fmt.Sprintf("%d weights from %s, %d samples from %q, seed %d, %d epochs, rate %g, sequel weight %g",
		len(f.courses[0].rounded.all), start, f.samples, f.Dirs, f.Seed, f.Epochs, f.Rate, f.SequelWeight)
}

func (f *fitting) save(epochs int) error {
	if f.Checkpoint == "" {
		return nil
	}
	saved := checkpoint{Settings: f.settings(), Epochs: epochs}
	for i := range saved.Phases {
		a := f.courses[i].optimiser
		saved.Phases[i] = optimiserState{a.steps, a.weights.all, a.mean.all, a.square.all}
	}
	return guard.Write(f.Checkpoint, func(w io.Writer) error { return gob.NewEncoder(w).Encode(saved) })
}

// resume loads the checkpoint, if there is one, and returns the epochs that it has finished.
func (f *fitting) resume() (epochs int, err error) {
	data, err := os.ReadFile(f.Checkpoint)
	if f.Checkpoint == "" || errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	var saved checkpoint
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&saved); err != nil {
		return 0, fmt.Errorf("%s is not a whole checkpoint: %w", f.Checkpoint, err)
	}
	if saved.Settings != f.settings() {
		return 0, fmt.Errorf("%s belongs to another run (%s), not this one (%s)", f.Checkpoint, saved.Settings, f.settings())
	}
	for i, state := range saved.Phases {
		a := f.courses[i].optimiser
		a.steps = state.Steps
		copy(a.weights.all, state.Weights)
		copy(a.mean.all, state.Mean)
		copy(a.square.all, state.Square)
	}
	return saved.Epochs, nil
}
