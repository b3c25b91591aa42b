package match

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/match/report"
	"github.com/kelso-checkers/kelso/internal/system/guard"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeText(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

var measurements = regexp.MustCompile(`[\d.]+s\}|microseconds=\d+|\[Date .*`)

// timeless returns a record without what differs from run to run.
func timeless(t *testing.T, path string) string {
	return strings.Join(strings.Fields(measurements.ReplaceAllString(readText(t, path), "")), " ")
}

func recordedConfig(t *testing.T, games int, vices ...string) Config {
	config := mockConfig(t, vices...)
	config.Games, config.Out = games, filepath.Join(t.TempDir(), "games.pdn")
	return config
}

func TestRecordCutAnywhereKeepsItsWholeGames(t *testing.T) {
	t.Parallel()
	sample := readText(t, "record/testdata/v1.pdn")
	path := filepath.Join(t.TempDir(), "games.pdn")
	for size := range len(sample) + 1 {
		cut := sample[:size]
		// Every cut near the end of a game, and a sample of the rest.
		if size%11 != 0 && !strings.Contains(cut[max(size-40, 0):], "*") {
			continue
		}
		file, err := os.OpenFile(writeText(t, path, cut), os.O_RDWR, 0)
		if err != nil {
			t.Fatal(err)
		}
		games := 0
		err = (&journal{file: file}).resume(t.Context(), func(record.Result) error { games++; return nil })
		want := ""
		if last := strings.LastIndex(cut, "*"); last >= 0 {
			want = cut[:last] + "*\n\n"
		}
		if err := errors.Join(err, file.Close()); err != nil || games != strings.Count(cut, "*") || readText(t, path) != want {
			t.Fatalf("cut at %d: %d games, %v, leaving %q", size, games, err, readText(t, path))
		}
	}
}

func TestResumedMatchEqualsAnUnbrokenOne(t *testing.T) {
	t.Parallel()
	config := recordedConfig(t, 6, "honest", "level")
	playMatch(t, config)
	want, text := timeless(t, config.Out), readText(t, config.Out)
	third := len(strings.Join(strings.SplitAfter(text, "*\n\n")[:3], ""))
	for _, broken := range []string{text[:third+300], text[:third+5] + "\x00\x00\x00"} {
		writeText(t, config.Out, broken)
		if results, tally := playMatch(t, config); len(results) != 3 || tally.Games() != 6 || timeless(t, config.Out) != want {
			t.Errorf("%d games were added, giving:\n%s", len(results), readText(t, config.Out))
		}
	}
	config.Games, config.Concurrency = 9, 2
	if results, tally := playMatch(t, config); len(results) != 3 || tally.Games() != 9 {
		t.Errorf("extending to 9 games played %d", len(results))
	}
}

func TestAnotherMatchIsRefusedAndTheFileKept(t *testing.T) {
	t.Parallel()
	config := recordedConfig(t, 1, "honest", "honest")
	playMatch(t, config)
	text := readText(t, config.Out) + `[Event "Kelso match"]` + "\n[Da"
	refuse := func(config Config, text, want string) {
		t.Helper()
		_, _, err := tryMatch(t.Context(), withOut(config, writeText(t, config.Out, text)))
		if wantError(t, err, want); readText(t, config.Out) != text {
			t.Errorf("the file was changed, after %v", err)
		}
	}
	for want, change := range map[string]func(*Config){
		"other engines":                func(c *Config) { slices.Reverse(c.Engines) },
		"names or options":             func(c *Config) { c.Engines[0].Options = []client.Option{{Name: "Hash", Value: "2"}} },
		"other limits":                 func(c *Config) { c.Engines[1].Limit.Nodes++ },
		"other limits or adjudication": func(c *Config) { c.Adjudication.Tables = true },
		"other openings":               func(c *Config) { c.Openings = c.Openings[1:] },
	} {
		changed := config
		changed.Engines = slices.Clone(config.Engines)
		change(&changed)
		refuse(changed, text, want)
	}
	refuse(config, regexp.MustCompile(`builds=\w+`).ReplaceAllString(text, "builds=00000001"), "another build")
	refuse(config, strings.Replace(text, `MatchID "1`, `MatchID "2`, 1), "newer Kelso")
	refuse(config, strings.Replace(text, "1. 9-13", "1. 9-15", 1), "game 1")
	refuse(config, "[Black \"x\"]\n[White \"y\"]\n[Result \"1-0\"]\n1. 11-15 1-0\n", "another program")
	whole, _, _ := strings.Cut(text, "*")
	utf16 := "\xff\xfe" + strings.Join(strings.Split(whole+"*\n\n", ""), "\x00") + "\x00"
	refuse(config, utf16, "not UTF-8")
	refuse(config, "\x00\x00\x00", "cannot resume")
	refuse(config, "Dear diary,\n", "cannot resume")
}

func withOut(config Config, path string) Config {
	config.Out = path
	return config
}

func TestTwoMatchesCannotShareAFile(t *testing.T) {
	config := recordedConfig(t, 2, "honest", "honest")
	var files guard.Guard
	defer files.Close()
	first, err := Open(t.Context(), config, &files)
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	for range 2 {
		_, _, err = tryMatch(t.Context(), config)
		wantError(t, err, "in use by a running match")
	}
}

func TestShardsMergeIntoTheWholeTournament(t *testing.T) {
	t.Parallel()
	whole := recordedConfig(t, 4, "honest", "level", "boast")
	playMatch(t, whole)
	var files []string
	for _, text := range []string{"2/2", "1/2"} {
		part := withOut(whole, filepath.Join(t.TempDir(), "part.pdn"))
		part.Shard, _ = shard.Parse(text)
		part.Concurrency = 2
		if results, _ := playMatch(t, part); len(results) != 6 {
			t.Errorf("shard %s played %d of 12 games", text, len(results))
		}
		files = append(files, part.Out)
	}
	var messages bytes.Buffer
	merged := filepath.Join(t.TempDir(), "merged.pdn")
	if err := merge(t, &messages, append(files, files[0]), merged); err != nil {
		t.Fatal(err)
	}
	if timeless(t, merged) != timeless(t, whole.Out) || !strings.Contains(messages.String(), "6 games already counted") {
		t.Errorf("%s\n%s", messages.String(), readText(t, merged))
	}
	if results, _ := playMatch(t, withOut(whole, merged)); len(results) > 0 {
		t.Errorf("resuming the merged file played %d games", len(results))
	}
	wantError(t, merge(t, &messages, files, whole.Out), "exists")
}

func merge(t *testing.T, messages *bytes.Buffer, names []string, out string) error {
	return report.Job{Names: names, Out: out, Stdout: messages, Stderr: messages}.Run(t.Context())
}

func TestANameThatTagsRespellStaysOneEngine(t *testing.T) {
	t.Parallel()
	config := recordedConfig(t, 1, "honest", "honest")
	config.Engines[0].Name = "A–Z"
	playMatch(t, config)
	writeText(t, config.Out, strings.Replace(readText(t, config.Out), "A-Z", "A–Z", 1)) // as Kelso 0.1.0 wrote it
	config.Games = 2
	_, resumed := playMatch(t, config)
	var reported bytes.Buffer
	err := merge(t, &reported, []string{config.Out}, "")
	if played := summaryOf(t, resumed, report.Questions{}); err != nil || !strings.HasPrefix(played, "A–Z vs B:") || !strings.HasPrefix(reported.String(), "A-Z vs B:") {
		t.Errorf("the match has %s, and its report %s (%v)", played, &reported, err)
	}
}
