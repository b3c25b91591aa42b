package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	repository = "../.."
	// patience only keeps a command that hangs from hanging the tests.
	patience = 2 * time.Minute
)

var (
	codeBlock     = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```")
	serverCommand = regexp.MustCompile(`^kelso (play|serve)\b(.*\\\n)*.*\n$`)
	boardAddress  = regexp.MustCompile(`http://[\w.:\[\]]+`)
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func pages(t *testing.T, patterns ...string) (paths []string) {
	t.Helper()
	for _, pattern := range patterns {
		found, _ := filepath.Glob(filepath.Join(repository, pattern))
		if len(found) == 0 {
			t.Fatalf("there is no page %s", pattern)
		}
		paths = append(paths, found...)
	}
	return paths
}

// runGuides runs each guide's blocks in the given languages, in order, in a folder of sample files.
func runGuides(t *testing.T, languages ...string) {
	if runtime.GOOS == "windows" {
		t.Skip("the guides are written for a Unix shell")
	}
	for _, path := range pages(t, "docs/guides/*.md") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS("testdata/guides")); err != nil {
				t.Fatal(err)
			}
			for _, block := range codeBlock.FindAllStringSubmatch(read(t, path), -1) {
				language, code := block[1], block[2]
				if slices.Contains(languages, language) {
					runBlock(t, dir, language, code)
				} else if language != "sh" && regexp.MustCompile(`(?m)^(\$ )?kelso `).MatchString(code) {
					t.Errorf("this command is not run, as its block is not marked sh:\n%s", code)
				}
			}
		})
	}
}

func runBlock(t *testing.T, dir, language, code string) {
	t.Helper()
	environment := append(homeAt(dir), "PATH="+os.Getenv("PATH"), "BROWSER=true")
	if serverCommand.MatchString(code) {
		_, stop, err := startServer(exec.Command("bash", "-c", "exec "+code), dir, environment)
		if err != nil {
			t.Fatalf("%s%v", code, err)
		}
		stop()
		return
	}
	command := exec.CommandContext(t.Context(), "bash", "-e", "-o", "pipefail", "-c", code)
	if language == "python" {
		command = exec.CommandContext(t.Context(), "python3", "-c", code)
		source, _ := filepath.Abs(filepath.Join(repository, "bindings/python/src"))
		environment = append(environment, "PYTHONPATH="+source)
	}
	command.Dir, command.Env = dir, environment
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s%v\n%s", code, err, output)
	}
}

// startServer runs a command, and returns the first address that it prints.
func startServer(command *exec.Cmd, dir string, environment []string) (address string, stop func(), err error) {
	command.Dir, command.Env = dir, environment
	output, err := command.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	}
	defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop()
	var said strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address = boardAddress.FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return address, stop, nil
		}
		fmt.Fprintln(&said, lines.Text())
	}
	stop()
	return "", nil, fmt.Errorf("the server gave no address:\n%s", &said)
}

func TestTheCommandsInTheGuidesRun(t *testing.T) {
	if testing.Short() {
		t.Skip("the guides search for seconds")
	}
	runGuides(t, "sh")
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link, heading, ornament := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	for _, path := range pages(t, "*.md", "docs/*/*.md") {
		for _, parts := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(read(t, path), ""), -1) {
			target, anchor := filepath.Join(filepath.Dir(path), parts[1]), parts[2]
			if parts[1] == "" {
				target = path
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(read(t, target), -1), func(title []string) bool {
				return strings.ReplaceAll(ornament.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == anchor
			}) {
				t.Errorf("%s: %s has no heading #%s", path, target, anchor)
			}
		}
	}
}
