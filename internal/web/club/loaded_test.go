package club

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/store"
)

// The sample holds what 0.2.0 stored, showed and saved of the records that it loaded. Never write it again.
func TestGamesLoadedFromFilesOpenWhole(t *testing.T) {
	var samples []struct {
		Stored json.RawMessage
		View   View
		PDN    string
	}
	text, err := os.ReadFile("testdata/loaded-0.2.0.json")
	must(t, err)
	must(t, json.Unmarshal(text, &samples))
	club := newClub(t, time.Millisecond)
	for _, sample := range samples {
		want := sample.View
		must(t, club.store.Put(store.Record{Bucket: Bucket, Key: want.ID, Data: sample.Stored}))
		g := hold(t, club, want.ID)
		got := see(g)
		if !reflect.DeepEqual([]any{got.Title, got.Players, got.Positions, got.Ending}, []any{want.Title, want.Players, want.Positions, want.Ending}) {
			t.Errorf("got %+v\nwant %+v", got, want)
		}
		studied, err := g.ForStudy()
		must(t, err)
		if g.PDN() != sample.PDN || studied.String() != sample.PDN {
			t.Errorf("saved as\n%sstudied as\n%swant\n%s", g.PDN(), studied, sample.PDN)
		}
	}
	unfinished := hold(t, club, samples[0].View.ID)
	playMoves(t, unfinished, "8-11")
	wantPDN(t, unfinished, `[Site "Here"]`, "{the usual}", "9-14", "2. 8-11", `[Result "*"]`)
}
