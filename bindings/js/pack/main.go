// Pack builds the npm package. In the repository's root:
//
//	go run ./bindings/js/pack kelso.tgz
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/version"
)

// bookPieceBytes holds a few of the book's pages.
const bookPieceBytes = 32 << 10

// files are contents by name.
type files map[string][]byte

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./bindings/js/pack FILE.tgz")
	}
	if err := pack(os.Args[1]); err != nil {
		log.Fatal("pack: ", err)
	}
}

func pack(out string) error {
	contents, err := readFolder("bindings/js/src")
	if err != nil {
		return err
	}
	contents["package.json"] = bytes.Replace(contents["package.json"], []byte("0.0.0"), []byte(version.Number), 1)
	if contents["LICENSE"], err = os.ReadFile("LICENSE"); err != nil {
		return err
	}
	data, err := dataFiles()
	if err != nil {
		return err
	}
	if contents["generated.js"], err = generate(data); err != nil {
		return err
	}
	for name, content := range data {
		contents["data/"+name] = content
	}
	archive, err := contents.tar()
	if err != nil {
		return err
	}
	return os.WriteFile(out, compress(archive), 0o644)
}

// dataFiles returns what the worker fetches: the program, the tables, and the book in pieces.
func dataFiles() (files, error) {
	data, err := readFolder("internal/endgame/embedded/tables")
	if err != nil {
		return nil, err
	}
	book, err := os.ReadFile("internal/book/embedded/kelso.book")
	if err != nil {
		return nil, err
	}
	for number, piece := range slices.Collect(slices.Chunk(book, bookPieceBytes)) {
		data[fmt.Sprint("book.", number)] = piece
	}
	program, err := buildProgram()
	// Not .gz, which some servers would have the browser unpack first.
	data["program.gzip"] = compress(program)
	return data, err
}

func buildProgram() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "kelso-pack")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, "kelso.wasm")
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s", "-tags=ondemand", "-o", program, "./bindings/js/wasm")
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("building the program: %w", err)
	}
	return os.ReadFile(program)
}

// generate returns the module that generated.d.ts declares. Go's loader must be that of the compiler.
func generate(data files) ([]byte, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	digests := files{}
	for name, content := range data {
		digest := sha256.Sum256(content)
		digests[name] = digest[:]
	}
	listing, err := json.Marshal(digests)
	return fmt.Appendf(loader, "\nexport const Go = globalThis.Go;\nexport const digests = %s;\n", listing), err
}

// readFolder leaves out hidden files, as go:embed does.
func readFolder(dir string) (files, error) {
	folder, found := os.DirFS(dir), files{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			found[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s, from the repository's root: %w", dir, err)
	}
	return found, nil
}

func (f files) tar() ([]byte, error) {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	var failures error
	for _, name := range slices.Sorted(maps.Keys(f)) {
		headerErr := w.WriteHeader(&tar.Header{Name: "package/" + name, Mode: 0o644, Size: int64(len(f[name]))})
		_, err := w.Write(f[name])
		failures = errors.Join(failures, headerErr, err)
	}
	failures = errors.Join(failures, w.Close())
	return archive.Bytes(), failures
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer takes anything
	_ = w.Close()
	return packed.Bytes()
}
