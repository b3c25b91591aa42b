package main

import (
	"encoding/json"
	"os/exec"
	"reflect"
	"strings"
	"testing"
)

// kelsoSays runs the command, and decodes each line of its output.
func kelsoSays(t *testing.T, input string, args ...string) []map[string]any {
	t.Helper()
	command := exec.CommandContext(t.Context(), "kelso", append(args, "--option", "EndgamePath=")...)
	command.Stdin = strings.NewReader(input)
	output, err := command.Output()
	if err != nil {
		t.Fatalf("kelso %v: %v", args, err)
	}
	var records []map[string]any
	for line := range strings.Lines(string(output)) {
		var record map[string]any
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

func TestAQueryGivesTheRecordOfAnalyze(t *testing.T) {
	cases := []struct{ members, flags string }{
		{`"nodes":20000,"moves":["11-15","23-19"]`, "--nodes 20000 --moves 11-15 23-19"},
		{`"nodes":1000,"multipv":"all"`, "--nodes 1000 --multipv all"},
		{`"depth":9`, "--depth 9"},
		{`"nodes":40000,"solve":true,"fen":"W:W30,K31,K32:BK20,21,K22,K23"`, "--nodes 40000 --solve W:W30,K31,K32:BK20,21,K22,K23"},
		{`"nodes":30000,"fen":"W:W19,27,31:B5,12,17"`, "--nodes 30000 W:W19,27,31:B5,12,17"},
	}
	var requests strings.Builder
	for _, c := range cases {
		requests.WriteString(`{"op":"analyze",` + c.members + "}\n")
	}
	answers := kelsoSays(t, requests.String(), "query", "--jobs", "1")
	for i, c := range cases {
		got, want := answers[i], kelsoSays(t, "", strings.Fields("analyze --json "+c.flags)...)[0]
		for _, own := range []string{"time_ms", "index", "id", "turn", "legal"} {
			delete(got, own)
			delete(want, own)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", c.members, got, want)
		}
	}
}

func TestAQueryMayBeginWithAByteOrderMark(t *testing.T) {
	const request = `{"op":"position"}` + "\r\n"
	utf16 := strings.Join(strings.Split(request, ""), "\x00") + "\x00"
	for _, input := range []string{"\ufeff" + request, "\xff\xfe" + utf16} {
		if got := kelsoSays(t, input, "query"); len(got) != 1 || got[0]["turn"] != "black" {
			t.Errorf("%q: %v", input, got)
		}
	}
}
