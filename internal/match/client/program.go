package client

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Program is an engine whose files have been found.
type Program struct {
	Spec
	command []string // the executable's absolute path, then its arguments
	file    string   // the executable or library that holds the engine
}

// Locate finds the files of an engine, and names it after them if it has no
// name. Paths are relative to the current directory, whatever Dir is.
func Locate(spec Spec) (Program, error) {
	program := Program{Spec: spec}
	var err error
	switch {
	case spec.Library != "":
		program.command, err = bridgeCommand(spec.Library)
	case spec.Command != "":
		program.command, err = textCommand(spec.Command)
	default:
		program.command = make([]string, 1)
		program.command[0], err = os.Executable()
	}
	if inDir := spec.fileInDir(); err != nil && inDir != "" {
		return Program{}, fmt.Errorf("%w; %s exists, but paths are relative to the current directory, not to dir=", err, inDir)
	} else if err != nil {
		return Program{}, err
	}
	if info, err := os.Stat(spec.Dir); spec.Dir != "" && (err != nil || !info.IsDir()) {
		return Program{}, fmt.Errorf("dir=%s is not a directory", spec.Dir)
	}
	program.command = append(program.command, spec.Args...)
	program.file = program.command[0]
	if spec.Library != "" {
		program.file = program.command[1]
	}
	if program.Name == "" {
		program.Name = strings.TrimSuffix(filepath.Base(program.file), filepath.Ext(program.file))
	}
	return program, nil
}

// Checksum identifies the build of the engine. It is empty for a file that can
// be run but not read.
func (p Program) Checksum() string {
	file, err := os.Open(p.file)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// textCommand takes text as one path if it can, so that spaces need no quotes.
func textCommand(text string) ([]string, error) {
	path, err := findExecutable(text)
	if err == nil {
		return []string{path}, nil
	}
	if words, _ := split(text, ' '); len(words) > 0 {
		if path, err := findExecutable(words[0]); err == nil {
			return append([]string{path}, words[1:]...), nil
		}
	}
	if failure, ok := errors.AsType[*exec.Error](err); ok {
		err = failure.Err
	}
	return nil, fmt.Errorf("cannot run %s: %w", text, err)
}

func bridgeCommand(library string) ([]string, error) {
	library, err := filepath.Abs(library)
	if err == nil {
		_, err = os.Stat(library)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot load the library: %w", err)
	}
	const name = "kelso-bridge"
	self, _ := os.Executable()
	for _, candidate := range []string{filepath.Join(filepath.Dir(self), name), name} {
		if bridge, err := findExecutable(candidate); err == nil {
			return []string{bridge, library}, nil
		}
	}
	return nil, errors.New(`lib= needs kelso-bridge beside kelso or on the path; "go install ./cmd/..." in Kelso's source installs both`)
}

func findExecutable(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
