//go:build !windows

package driver

// Identify returns the owner and the range of the tables, with nothing to look up.
func (Files) Identify() (*Source, error) { return nil, errNeedsWindows }

// Open opens the tables of up to so many pieces.
func (Files) Open(int, int64) (*Source, error) { return nil, errNeedsWindows }
