// Package guard stands between a command and every file that it writes. It
// resolves links, locks the file against other commands, refuses one that the
// command reads or already writes, and replaces a finished file only with a
// finished file.
package guard

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Guard holds the files of one command. Tell it what the command reads, and
// then claim what it writes. The zero value is ready for use.
type Guard struct {
	// Private lets only their owner read the files that are replaced, from their first byte.
	Private bool

	inputs, outputs []place
	stdout          place
	releases        []func()
	warnings        io.Writer // nil for standard error
	warned          bool
}

// ClashError says that a command was given one file for two purposes.
type ClashError struct{ error }

func clashf(format string, args ...any) error { return ClashError{fmt.Errorf(format, args...)} }

// Reads protects the named files. It passes over "" and "-".
func (g *Guard) Reads(names ...string) {
	for _, name := range names {
		if name != "" && name != "-" {
			g.inputs = append(g.inputs, locate(name))
		}
	}
}

// ReadsStdin protects the file, if any, from which stdin is redirected.
func (g *Guard) ReadsStdin(stdin any) {
	g.inputs = append(g.inputs, locateStream("on standard input", stdin))
}

// Prints refuses a stdout that is redirected to an input, and any claim on its file.
func (g *Guard) Prints(stdout any) error {
	g.stdout = locateStream("standard output", stdout)
	if input, found := g.stdout.among(g.inputs); found {
		return clashf("standard output goes to the input file %s: write to another file", input.name)
	}
	if output, found := g.stdout.among(g.outputs); found {
		return errAlsoPrinted(output.name)
	}
	return nil
}

func errAlsoPrinted(name string) error {
	return clashf("standard output goes to %s too: give each a file of its own", name)
}

// Claim makes a file the command's own until [Guard.Close]. It changes nothing in the file.
func (g *Guard) Claim(name string) (*File, error) {
	target := locate(name)
	if target.is(g.stdout) {
		return nil, errAlsoPrinted(name)
	}
	return g.claim(target, exclusive)
}

// Log opens a file for appending, which the caller must close. Commands may
// share a log with each other, but with no other kind of output.
func (g *Guard) Log(name string) (*os.File, error) {
	file, err := g.claim(locate(name), shared)
	if err != nil {
		return nil, err
	}
	return file.open(os.O_APPEND)
}

func (g *Guard) claim(target place, mode lockMode) (*File, error) {
	target.private = g.Private
	file := &File{place: target, guard: g}
	if target.info != nil && target.info.IsDir() {
		return nil, fmt.Errorf("cannot write %s: it is a folder", target.name)
	}
	if file.IsStream() {
		return file, nil
	}
	if err := g.checkUnused(target); err != nil {
		return nil, err
	}
	// The lock is a file of its own, which outlasts a replacement and keeps out no reader.
	switch err := g.lockOrMark(target.name, target.path+".lock", mode, removeAfter); {
	case errors.Is(err, fs.ErrPermission) && target.info != nil:
		// A file can be open to writing in a folder that takes no new ones.
		g.warn("%s cannot be locked (%v): let no other command write it meanwhile", target.name, err)
	case err != nil:
		return nil, target.failure(err)
	}
	g.outputs = append(g.outputs, target)
	return file, nil
}

func (g *Guard) checkUnused(target place) error {
	if input, found := target.among(g.inputs); found {
		return clashf("the output would replace the input file %s: write to another file", input.name)
	}
	if other, found := target.among(g.outputs); found {
		return clashf("two outputs would go to %s: give each a file of its own", other.name)
	}
	return nil
}

// Close releases all that was claimed. The guard may then claim more, and still protects the inputs.
func (g *Guard) Close() {
	for _, release := range g.releases {
		release()
	}
	g.releases, g.outputs = nil, nil
}

// place is a file that may not exist yet.
type place struct {
	name    string      // as the user gave it
	path    string      // absolute, and through no link
	info    fs.FileInfo // nil if nothing is there
	private bool
}

func locate(name string) place {
	info, _ := os.Stat(name)
	return place{name: name, path: resolve(name), info: info}
}

func locateStream(name string, stream any) place {
	located := place{name: name}
	if file, ok := stream.(*os.File); ok {
		located.info, _ = file.Stat()
	}
	return located
}

// resolve follows links, also to a file that is still to be made.
func resolve(path string) string {
	// On Windows, \file and C:file are neither absolute nor under the working folder.
	if runtime.GOOS == "windows" {
		if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
	}
	const mostLinks = 40
	for range mostLinks {
		// Nothing is cleaned before it is resolved: "link/.." is not ".".
		dir, base := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return path
		}
		path = filepath.Join(resolved, base)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = resolved + string(filepath.Separator) + target
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	here, _ := os.Getwd()
	here, _ = filepath.EvalSymlinks(here)
	return filepath.Join(here, path)
}

func (p place) is(other place) bool {
	if p.info != nil && other.info != nil {
		return p.info.Mode().IsRegular() && os.SameFile(p.info, other.info)
	}
	return p.path != "" && p.path == other.path
}

func (p place) among(others []place) (place, bool) {
	for _, other := range others {
		if p.is(other) {
			return other, true
		}
	}
	return place{}, false
}

// failure names the file that was asked for: a lock's or a temporary name would only puzzle.
func (p place) failure(err error) error {
	if errors.Is(err, ErrBusy) {
		return fmt.Errorf("%s is %w", p.name, ErrBusy)
	}
	if cause, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one has more to say
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", p.name, err)
}
