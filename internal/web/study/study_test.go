package study

import (
	"errors"
	"net/http"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

func TestEditsAreStoredAndSaved(t *testing.T) {
	c := newClient(t)
	v := c.create("")
	for _, e := range []edit{
		{Action: "play", Text: "1. 11-15 23-19"},
		{Action: "play", At: "1", Text: "22-18 15x22"},
		{Action: "mark", At: "2.1.1", Text: "!?"},
		{Action: "comment", At: "2.1.2", Text: "Forced."},
		{Action: "promote", At: "2.1.1"},
		{Action: "introduce", At: "2.1.1", Text: "Usual is"},
		{Action: "play", At: "0", Text: "9-13"},
		{Action: "delete", At: "1.1.1"},
		{Action: "tags", Tags: map[string]string{"Event": `A "lesson"/é`}},
	} {
		c.edit(&v, e)
	}
	w := c.send("GET /api/studies/"+v.ID+"/pdn", "", nil)
	if got, want := moveText(t, w.Body.String()), "1. 11-15 22-18!? ({Usual is} 1... 23-19) 2. 15x22 {Forced.}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := w.Header().Get("Content-Disposition"), "attachment; filename*=utf-8''A-lesson-%C3%A9.pdn"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAMoveAfterTheEndLeavesTheGameAsItWasPlayed(t *testing.T) {
	c := newClient(t)
	v := c.create("11-15 23-19 1-0")
	c.edit(&v, edit{Action: "tags", Tags: map[string]string{"Result": "0-1"}})
	c.edit(&v, edit{Action: "play", At: "2", Text: "8-11"})
	c.edit(&v, edit{Action: "play", At: "2", Text: "9-14"})
	if got, want := moveText(t, v.PDN), "1. 11-15 23-19 (1... 23-19 2. 8-11 (2. 9-14))"; got != want || v.At != "2.1.2.1.1" {
		t.Errorf("got %s at %s, want %s", got, v.At, want)
	}
}

func TestAGameIsTypedInAfterItsResult(t *testing.T) {
	c := newClient(t)
	for _, text := range []string{"", `[Black "Ann"] 1-0`, "11-15 *"} {
		v := c.create(text)
		c.edit(&v, edit{Action: "tags", Tags: map[string]string{"Result": "1-0"}})
		for _, move := range []string{"11-15", "23-19", "8-11"} {
			c.edit(&v, edit{Action: "play", At: v.At, Text: move})
		}
		if got, want := moveText(t, v.PDN), "1. 11-15 23-19 2. 8-11"; got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	c := newClient(t)
	v := c.create("11-15 *")
	route, now := "POST /api/studies/"+v.ID+"/edit", &v.Version
	c.refused(route, "", edit{Version: now, Action: "delete", At: "1"}, 403, "only its maker")
	c.refused(route, c.create("").Token, edit{Version: now, Action: "delete", At: "1"}, 403, "only its maker")
	c.refused("POST /api/studies/"+v.ID+"/review", "", nil, 403, "only its maker")
	c.refused(route, v.Token, edit{Version: new(0), Action: "delete", At: "1"}, 409, "another window")
	c.refused(route, v.Token, edit{Action: "delete", At: "1"}, 400, "version is missing")
	c.refused(route, v.Token, edit{Version: now, Action: "burn"}, 400, "no action")
	for words, e := range map[string]edit{
		"illegal move":  {Action: "play", At: "1", Text: "23-19 11-16"},
		"no move to":    {Action: "play"},
		"has no move":   {Action: "delete", At: "2"},
		"not a move":    {Action: "delete"},
		"main line":     {Action: "promote", At: "1"},
		"a mark is":     {Action: "mark", At: "1", Text: "}"},
		"side line":     {Action: "introduce", At: "1", Text: "x"},
		"tags to set":   {Action: "tags", Tags: map[string]string{"FEN": "W:W22:B18"}},
		"several games": {Action: "replace", Text: "11-15 * 9-13 *"},
		"holds no game": {Action: "replace"},
	} {
		e.Version = now
		c.refused(route, v.Token, e, 422, words)
	}
	if after := call[view](c, "GET /api/studies/"+v.ID, "", nil); after.PDN != v.PDN || after.Version != v.Version || after.Token != "" {
		t.Errorf("got %+v", after)
	}
	c.refused("GET /api/studies/nothing", "", nil, 404, "no study")
	c.refused("POST /api/studies", "", source{PDN: "11-15", Game: "x"}, 400, "one of")
}

func TestOneOfSimultaneousEditsIsTaken(t *testing.T) {
	c := newClient(t)
	v := c.create("")
	var taken atomic.Int32
	var edits sync.WaitGroup
	for _, move := range []string{"9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"} {
		edits.Go(func() {
			if c.send("POST /api/studies/"+v.ID+"/edit", v.Token, edit{Version: &v.Version, Action: "play", Text: move}).Code == http.StatusOK {
				taken.Add(1)
			}
		})
	}
	if edits.Wait(); taken.Load() != 1 {
		t.Errorf("%d edits of one version were acknowledged", taken.Load())
	}
}

// Whatever is typed, the study must open again with its moves and the words.
func TestTypedTextStaysText(t *testing.T) {
	c := newClient(t)
	// The writer changes brackets and quotes that would mislead a reader.
	words := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("{}[]()\"' \r\n", r) })
	}
	for _, text := range []string{"} 9-13 {", "a\n[Event \"Next\"]\n9-13 *", "a\n% b\n; c", "1-0", "(9-13)", "é\r\n\r\n<b>", "W:W22:B18"} {
		v := c.create("11-15 23-19 *")
		c.edit(&v, edit{Action: "comment", At: "0", Text: text})
		c.edit(&v, edit{Action: "comment", At: "1", Text: text})
		c.edit(&v, edit{Action: "tags", Tags: map[string]string{"Black": text}})
		kept := func(notes []tree.Note) bool {
			return len(notes) == 1 && slices.Equal(words(notes[0].Comment), words(text))
		}
		if len(v.Moves) != 2 || !kept(v.Start.Notes) || !kept(v.Moves[0].Notes) {
			t.Errorf("%q became %s", text, v.PDN)
		}
	}
}

func TestLimits(t *testing.T) {
	shuffle := func(moves int) string { return `[FEN "B:WK32:BK1"] ` + strings.Repeat("1-5 32-28 5-1 28-32 ", moves/4) }
	nested := func(depth int) string { return "11-15 " + strings.Repeat("(9-13 ", depth) + strings.Repeat(")", depth) }
	c := newClient(t)
	full := c.create(shuffle(maxMoves))
	c.create(nested(maxDepth))
	c.refused("POST /api/studies/"+full.ID+"/edit", full.Token, edit{Version: &full.Version, Action: "play", Text: "1-6"}, 413, "at most 5000 moves")
	c.refused("POST /api/studies", "", source{PDN: shuffle(maxMoves + 4)}, 413, "at most 5000 moves")
	c.refused("POST /api/studies", "", source{PDN: nested(maxDepth + 1)}, 413, "at most 50 side lines")
	c.refused("POST /api/studies", "", source{PDN: "11-15 {" + strings.Repeat("x", maxTextBytes) + "}"}, 413, "at most 1 MiB")
	c.refused("POST /api/studies", "", make([]byte, maxRequestBytes+1), 413, "4 MiB")
	c.refused("POST /api/collections", "", make([]byte, maxFileBytes+1), 413, "32 MiB")
	c.refused("POST /api/collections", "", []byte(strings.Repeat("W:W22:B1\n", maxGames+1)), 413, "100000 games")
	if len(c.store) != 2 {
		t.Errorf("%d studies are stored, want 2", len(c.store))
	}
}

func TestStoredFormat(t *testing.T) {
	sample, err := os.ReadFile("testdata/study-1.json")
	if err != nil {
		t.Fatal(err)
	}
	c := newClient(t)
	c.store["sample"], c.store["cut"] = sample, sample[:len(sample)/2]
	c.store["newer"] = []byte(`{"format":2,"pdn":{}}`)
	v := view{ID: "sample", Version: 3, Token: "SAMPLE"}
	c.edit(&v, edit{Action: "mark", At: "1", Text: "!"})
	if got, want := moveText(t, v.PDN), "1. 11-15! {Old Faithful.} (1. 9-14) 1... 23-19"; got != want || v.Version != 4 {
		t.Errorf("got %s in version %d, want %s", got, v.Version, want)
	}
	c.refused("GET /api/studies/cut", "", nil, 500, "study cut is damaged")
	c.refused("GET /api/studies/newer", "", nil, 500, "study newer has format 2")
}

type fullStore struct{ Store }

func (fullStore) Put(string, []byte) error {
	return reply.WithStatus(http.StatusInsufficientStorage, errors.New("the disk is full"))
}

func TestAnEditThatIsNotStoredIsRefused(t *testing.T) {
	c := newClient(t)
	v := c.create("")
	c.service.studies.store = fullStore{c.store}
	c.refused("POST /api/studies/"+v.ID+"/edit", v.Token, edit{Version: &v.Version, Action: "play", Text: "11-15"}, 507, "disk is full")
}

func TestReviewSaveLoadGivesTheSameStudy(t *testing.T) {
	c := newClient(t)
	v := c.create(`[Black "Ann"] [White "Bob"] [FEN "W:W27,31:B5,17,19"] 27-24 {Mine.} (31-26!) 19x28 1-0`)
	reviewed := call[reviewProgress](c, "POST /api/studies/"+v.ID+"/review", v.Token, nil).Study
	if first := reviewed.Moves[0]; first.Review == nil || !first.Review.Losing || len(first.Notes) != 3 {
		t.Fatalf("want the losing move with a comment and two side lines: %s", reviewed.PDN)
	}
	loaded := call[view](c, "POST /api/studies", "", source{Collection: c.upload(c.saved(v.ID)).ID, Number: 1})
	if !reflect.DeepEqual(loaded.View, reviewed.View) {
		t.Errorf("saved %s\nloaded %s", reviewed.PDN, loaded.PDN)
	}
}
