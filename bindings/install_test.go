//go:build integration

// Package bindings tests the Python and npm packages as a user gets them: built, and installed outside the checkout.
package bindings

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// installation is a folder with the npm package, and a virtual environment with the wheel.
type installation struct{ dir, python, kelso string }

func TestTheInstalledPackages(t *testing.T) {
	in := install(t)
	t.Run("Python", func(t *testing.T) {
		in.run(t, "", in.python, "-W", "error", "-m", "unittest", "test_engine")
	})
	t.Run("Node", func(t *testing.T) { in.run(t, "", "node", "kelso.test.mjs") })
	t.Run("guides", func(t *testing.T) {
		in.run(t, examples(t, "python.md", "python"), in.python)
		in.run(t, examples(t, "javascript.md", "js"), "node", "--input-type=module")
	})
	t.Run("the same answers", in.testTheSameAnswers)
	t.Run("Chromium", in.testTheExamplePage)
}

func install(t *testing.T) installation {
	dir, built := t.TempDir(), t.TempDir()
	python, scripts := "python3", filepath.Join(dir, "venv", "bin")
	if runtime.GOOS == "windows" {
		python, scripts = "python", filepath.Join(dir, "venv", "Scripts")
	}
	in := installation{dir, filepath.Join(scripts, "python"), filepath.Join(scripts, "kelso")}

	run(t, exec.Command("hatchling", "build", "--target", "wheel", "--directory", built), "python")
	in.run(t, "", python, "-m", "venv", "venv")
	in.run(t, "", in.python, "-m", "pip", "install", "--no-index", "--find-links", built, "kelso")

	archive := filepath.Join(built, "kelso.tgz")
	run(t, exec.Command("go", "run", "./bindings/js/pack", archive), "..")
	in.run(t, "", "npm", "install", "--offline", "--no-audit", "--prefix", ".", archive)

	for _, tests := range []string{"python/tests", "js/test"} {
		if err := os.CopyFS(dir, os.DirFS(tests)); err != nil {
			t.Fatal(err)
		}
	}
	return in
}

// command sees none of the user's own endgame tables.
func (in installation) command(t *testing.T, name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), name, args...)
	command.Env = append(os.Environ(), "XDG_CACHE_HOME="+in.dir, "XDG_DATA_HOME="+in.dir)
	return command
}

func (in installation) run(t *testing.T, input, name string, args ...string) string {
	t.Helper()
	command := in.command(t, name, args...)
	command.Stdin = strings.NewReader(input)
	return run(t, command, in.dir)
}

func run(t *testing.T, command *exec.Cmd, dir string) string {
	t.Helper()
	var complaints strings.Builder
	command.Dir, command.Stderr = dir, &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", command, err, output, &complaints)
	}
	return string(output)
}

// examples returns a guide's blocks of code as one program.
func examples(t *testing.T, guide, language string) (program string) {
	text, err := os.ReadFile(filepath.Join("..", "docs", "guides", guide))
	for _, block := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllSubmatch(text, -1) {
		program += string(block[1])
	}
	if program == "" {
		t.Fatalf("%s has no examples (%v)", guide, err)
	}
	return program
}
