package train

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/kelso-checkers/kelso/internal/atomicfile"
	"github.com/kelso-checkers/kelso/internal/network"
)

// checkpoint is the state of a fitting between two epochs.
type checkpoint struct {
	Settings              string
	Epochs, Steps         int
	Weights, Mean, Square []float32
}

// settings describes all that decides the result, so that only the same run is resumed.
func (f *fitting) settings() string {
	start := "network " + network.EmbeddedName()
	if f.Fresh {
		start = "random weights"
	}
	return fmt.Sprintf("%d weights from %s, %d samples from %q, seed %d, %d epochs, rate %g, result weight %g",
		len(f.rounded.all), start, len(f.training), f.Dirs, f.Seed, f.Epochs, f.Rate, f.ResultWeight)
}

func (f *fitting) save(epochs int) error {
	if f.Checkpoint == "" {
		return nil
	}
	a := f.optimiser
	return atomicfile.Write(f.Checkpoint, func(w io.Writer) error {
		return gob.NewEncoder(w).Encode(checkpoint{f.settings(), epochs, a.steps, a.weights.all, a.mean.all, a.square.all})
	})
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
	a := f.optimiser
	a.steps = saved.Steps
	copy(a.weights.all, saved.Weights)
	copy(a.mean.all, saved.Mean)
	copy(a.square.all, saved.Square)
	return saved.Epochs, nil
}
