//go:build integration

package bindings

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// These need the book, the tables, the prover, a weak level and a game's history.
const requests = `{"op":"position","moves":["11-15","22-18"]}
{"op":"position","fen":"B:W18:B15","moves":["15x22"]}
{"op":"position","moves":["11-15","11-15"]}
{"op":"move","moves":["9-13"],"seed":3,"nodes":20000}
{"op":"move","moves":["11-15","23-19"],"level":3,"seed":7}
{"op":"move","fen":"B:WK32:BK1,K2","level":6,"seed":2,"nodes":9000}
{"op":"analyze","moves":["11-15","23-19"],"nodes":50000,"multipv":3}
{"op":"analyze","fen":"W:W19,27,31:B5,12,17","nodes":30000}
{"op":"analyze","fen":"W:W18,19,21,23,24,26,29:B1,3,6,7,10,11,12","nodes":1000000}
{"op":"analyze","fen":"B:WK32,K29:BK1,K2,K4","moves":["1-5","32-28","5-1","28-32"],"nodes":5000}
{"op":"analyze","fen":"W:W30,K31,K32:BK20,21,K22,K23","nodes":40000,"solve":true}
`

const askPython = `
import dataclasses, json, sys, kelso
with kelso.Engine() as engine:
    for request in map(json.loads, sys.stdin):
        try:
            print(json.dumps(dataclasses.asdict(getattr(engine, request.pop("op"))(**request))))
        except kelso.RequestError as error:
            print(json.dumps({"error": str(error)}))
`

const askNode = `
import { Kelso } from "kelso";
import { createInterface } from "node:readline";
const engine = await Kelso.start();
for await (const line of createInterface(process.stdin)) {
  const { op, ...request } = JSON.parse(line);
  console.log(JSON.stringify(await engine[op](request).catch((error) => ({ error: error.message }))));
}
`

func (in installation) testTheSameAnswers(t *testing.T) {
	answers := map[string]string{
		"HTTP":        in.askTheSite(t),
		"Python":      in.run(t, requests, in.python, "-c", askPython),
		"WebAssembly": in.run(t, requests, "node", "--input-type=module", "-e", askNode),
	}
	for request := range strings.Lines(requests) {
		want := essence(t, in.run(t, request, in.kelso, "query"))
		for client, all := range answers {
			var answer string
			answer, answers[client], _ = strings.Cut(all, "\n")
			if got := essence(t, answer); !reflect.DeepEqual(got, want) {
				t.Errorf("%s%s: %v\nthe pipe: %v", request, client, got, want)
			}
		}
	}
}

func (in installation) askTheSite(t *testing.T) (answers string) {
	const origin = "https://example.org"
	server := in.command(t, in.program(t), "serve", "--data", t.TempDir(), "--listen", "127.0.0.1:0", "--allow-origin", origin)
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}()
	greeting, _ := bufio.NewReader(output).ReadString('\n')
	address := regexp.MustCompile(`http://[\d.:]+`).FindString(greeting)
	for body := range strings.Lines(requests) {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, address+"/api/query", strings.NewReader(body))
		request.Header.Set("Origin", origin)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatalf("%s%v", greeting, err)
		}
		answer, _ := io.ReadAll(response.Body)
		response.Body.Close()
		answers += string(answer)
	}
	return answers
}

// program is the one behind the kelso command, which on Windows a kill of the command would leave running.
func (in installation) program(t *testing.T) string {
	return strings.TrimSpace(in.run(t, "", in.python, "-c", "import kelso; print(kelso._program.BUNDLED)"))
}

// essence decodes an answer, less its id, its time, and the nulls that stand for absent fields in Python.
func essence(t *testing.T, answer string) (value any) {
	if err := json.Unmarshal([]byte(answer), &value); err != nil {
		t.Fatalf("%q: %v", answer, err)
	}
	prune(value)
	return value
}

func prune(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			prune(item)
		}
	case map[string]any:
		for name, member := range value {
			if prune(member); member == nil || name == "id" || name == "time_ms" {
				delete(value, name)
			}
		}
	}
}
