//go:build integration && unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func runIn(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return string(output)
}

func TestShardsUnderGNUParallelEqualOneMatch(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PARALLEL_HOME", dir)
	const match = "kelso match --engine name=new,nodes=400,option.Hash=1 --engine name=old,option.Hash=1 --nodes 100 --games 12 "
	runIn(t, dir, "sh", "-c", match+"--out whole.pdn")
	runIn(t, dir, "sh", "-c", "parallel "+match+"--shard {}/3 --out shard-{}.pdn ::: 1 2 3")
	runIn(t, dir, "sh", "-c", "kelso report shard-*.pdn --out merged.pdn")

	measurements := regexp.MustCompile(`[\d.]+s\}|microseconds=\d+|\[Date .*`)
	timeless := func(name string) string {
		return strings.Join(strings.Fields(measurements.ReplaceAllString(runIn(t, dir, "cat", name), "")), " ")
	}
	if whole, merged := timeless("whole.pdn"), timeless("merged.pdn"); whole != merged || strings.Count(whole, "[Round ") != 12 {
		t.Errorf("one match:\n%s\nthree shards:\n%s", whole, merged)
	}
}

func TestMatchAgainstALibrary(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "with spaces")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	library := filepath.Join(dir, "mock.so")
	runIn(t, ".", "cc", "-shared", "-fPIC", "-o", library, filepath.Join("testdata", "mock_library.c"))
	runIn(t, ".", "go", "build", "-o", dir, "../kelso-bridge")
	t.Setenv("PATH", dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	// The men meet, and one takes the other.
	if err := os.WriteFile(filepath.Join(dir, "race.fen"), []byte("B:W22:B14\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for vice, want := range map[string]string{
		"none":  `"ending":"no moves"`,
		"crash": `"ending":"crash"`,
		"cheat": `"ending":"illegal move"`,
	} {
		output := runIn(t, dir, "kelso", "match", "--engine", "lib=mock.so", "--engine", "name=other,lib=mock.so,option.vice="+vice,
			"--movetime", "5s", "--openings", "race.fen", "--json")
		if strings.Count(output, want) != 2 {
			t.Errorf("vice %s: want %s twice in:\n%s", vice, want, output)
		}
	}
}
