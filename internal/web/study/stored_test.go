package study

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWhateverIsAcceptedOpensAsItWasShown(t *testing.T) {
	c := newClient(t)
	odd := []string{"{", "}", "(", ")", "[", "]", `"`, `\`, "%", "\n", "\r", "\x00", "\x1a", "\ufeff", "Ã©", " ", "*", "1-0", "11-15", "$1", "[Event", "a"}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(odd), 1, 6), func(parts []string) string { return strings.Join(parts, "") })
	for seed := range 300 {
		v := c.create("11-15 (9-14) 23-19 *")
		words := text.Example(seed)
		for _, e := range []edit{
			{Action: "comment", At: "0", Text: words},
			{Action: "comment", At: "2", Text: words},
			{Action: "tags", Tags: map[string]string{"Event": words}},
			{Action: "replace", Text: words + "\n11-15 " + words},
		} {
			e.Version = &v.Version
			if w := c.send("POST /api/studies/"+v.ID+"/edit", v.Token, e); w.Code == 200 {
				var shown view
				_ = json.Unmarshal(w.Body.Bytes(), &shown)
				if opened := call[view](c, "GET /api/studies/"+v.ID, "", nil); !reflect.DeepEqual(opened.View, shown.View) {
					t.Fatalf("%+v was shown as\n%+v\nand opens as\n%+v", e, shown.View, opened.View)
				}
				v.Version = shown.Version
			}
		}
	}
}

func TestAStoredStudyOpensBeyondTheLimit(t *testing.T) {
	c, comment := newClient(t), strings.Repeat("x", maxTextBytes)
	c.store["long"], _ = json.Marshal(stored{Format: 1, Version: 1, PDN: "11-15 {" + comment + "} *"})
	if v := call[view](c, "GET /api/studies/long", "", nil); v.Moves[0].Notes[0].Comment != comment {
		t.Error("the comment is not whole")
	}
}

func TestAStudyIsStoredInAboutItsLength(t *testing.T) {
	c := newClient(t)
	id := c.create("11-15 {" + strings.Repeat("<", 100_000) + "} *").ID
	if size := len(c.store[id]); size > 101_000 {
		t.Errorf("it takes %d bytes", size)
	}
}
