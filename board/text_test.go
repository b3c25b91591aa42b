package board_test

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

func ExamplePosition_UnmarshalText() {
	var problem struct{ Setup board.Position }
	if err := json.Unmarshal([]byte(`{"Setup": "W:B5,12,17:W19,27,31"}`), &problem); err != nil {
		log.Fatal(err)
	}
	text, _ := json.Marshal(problem)
	fmt.Println(problem.Setup.Turn(), string(text))
	// Output: White {"Setup":"W:W19,27,31:B5,12,17"}
}

func ExampleMove_MarshalText() {
	position, _ := board.ParseFEN("B:W14,22,32:B4,9")
	text, _ := json.Marshal(position.Moves())
	fmt.Println(string(text))
	// Output: ["9x18x25"]
}

func TestPositionsSurviveJSONAsKeysAndValues(t *testing.T) {
	written := map[board.Position]board.Position{{}: {}}
	for _, p := range testgames.RandomPositions(1, 300) {
		written[p] = p.Flip()
	}
	text, err := json.Marshal(written)
	if err != nil {
		t.Fatal(err)
	}
	var read map[board.Position]board.Position
	if err := json.Unmarshal(text, &read); err != nil || !maps.Equal(read, written) {
		t.Errorf("%d of %d positions came back, with error %v", len(read), len(written), err)
	}
}

func TestABadFENInJSONLeavesThePositionAlone(t *testing.T) {
	p := board.Start()
	if err := json.Unmarshal([]byte(`"B:W33:B1"`), &p); err == nil || !strings.Contains(err.Error(), "33") || p != board.Start() {
		t.Errorf("got %v and error %v", p, err)
	}
}
