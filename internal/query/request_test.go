package query

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestABadRequestNamesItsFaultAndTheSessionGoesOn(t *testing.T) {
	c := connect(t, Pipe{})
	for members, want := range map[string]string{
		`"fen":null}`:                                 "op: it is missing",
		`"op":"analyse"}`:                             `op: must be "position", "move", "analyze" or "cancel", not "analyse"`,
		`"op":"move","node":5}`:                       `unknown field "node": the fields are id, op, fen,`,
		`"op":"move","Nodes":5}`:                      `unknown field "Nodes"`,
		`"op":"move","nodes":5,"nodes":6}`:            "nodes: the field is given twice",
		`"op":"move","nodes":0}`:                      "nodes: must be a whole number from 1 to",
		`"op":"move","nodes":"5"}`:                    `nodes: must be a whole number from 1 to 9007199254740991, not "5"`,
		`"op":"move","nodes":NaN}`:                    "nodes: invalid JSON",
		`"op":"move","depth":1.5}`:                    "depth: must be a whole number",
		`"op":"move","time_ms":1e400}`:                "time_ms: must be a whole number from 1 to 1000000000000, not 1e400",
		`"op":"move","level":9}`:                      "level: must be a whole number from 1 to 8, not 9",
		`"op":"move","seed":-1}`:                      "seed: must be a whole number from 0 to",
		`"op":"move","multipv":2}`:                    "multipv: it is for analyze",
		`"op":"move","solve":true}`:                   "solve: it is for analyze",
		`"op":"analyze","level":3}`:                   "level: it is for move",
		`"op":"analyze","seed":3}`:                    "seed: it is for move",
		`"op":"analyze","multipv":0}`:                 `multipv: must be "all" or a whole number from 1 to 64, not 0`,
		`"op":"analyze","solve":1}`:                   "solve: must be true or false, not 1",
		`"op":"position","fen":""}`:                   `fen: invalid FEN ""`,
		`"op":"position","fen":"B:W33:B1"}`:           "square 33 is outside 1-32",
		`"op":"position","moves":"11-15"}`:            `moves: must be a list such as ["11-15","23-19"], not "11-15"`,
		`"op":"position","moves":["11-15",null]}`:     "moves: item 2: must be a string",
		`"op":"position","moves":["11-15","11-15"]}`:  "moves: item 2: illegal move 11-15",
		`"op":"position"`:                             "the line ends before the object does",
		`"op":"position",}`:                           "invalid JSON",
		`"op":"position"} {}`:                         "there is more after",
		`"fen":"` + strings.Repeat("x", 3<<20) + `"}`: "longer than the limit of 1048576 bytes",
	} {
		if got := c.ask(`{"id":"q",` + members); got.ID != "q" || !strings.Contains(got.Error, want) {
			t.Errorf("%.60s: got the id %v and the error %q, want %q", members, got.ID, got.Error, want)
		}
	}
	if got := c.ask(`{"id":7,"op":"position"}`); got.ID != 7.0 || got.Error != "id: must be a string, not 7" {
		t.Errorf("a number for an id: %+v", got)
	}
	if got := c.ask("position startpos"); got.ID != "" || !strings.Contains(got.Error, "a request is a JSON object") {
		t.Errorf("no JSON: %+v", got)
	}
	if got := c.ask("\r\n" + `{"op":"analyze","nodes":1e2,"level":null}` + "\r"); got.Error != "" || got.Nodes < 100 {
		t.Errorf("a good request: %+v", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"id":"a","op":"move","fen":"W:W19,27,31:B5,12,17","moves":["27-24"],"level":3,"nodes":1e3}`))
	f.Add([]byte(`{"id":[{}],"op":"analyze","multipv":["all"]}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		request, err := Parse(text)
		var answer []byte
		if err != nil {
			answer = request.Refusal(err)
		} else {
			answer = request.Rules()
		}
		if !json.Valid(answer) || strings.Contains(string(answer), "\n") {
			t.Errorf("the answer is not one line of JSON: %s", answer)
		}
	})
}
