package solve

import (
	"encoding/json"
	"testing"

	"github.com/kelso-checkers/kelso/board"
)

func TestBoundsInJSONAndInWords(t *testing.T) {
	for _, test := range []struct {
		low, high   board.Value
		json, words string
	}{
		{board.Loss, board.Win, `{}`, ""},
		{board.Win, board.Win, `{"result":"win"}`, "White wins"},
		{board.Draw, board.Draw, `{"result":"draw"}`, "a draw with best play"},
		{board.Loss, board.Loss, `{"result":"loss"}`, "Black wins"},
		{board.Draw, board.Win, `{"at_least":"draw"}`, "White has at least a draw"},
		{board.Loss, board.Draw, `{"at_most":"draw"}`, "Black has at least a draw"},
	} {
		b := Between(test.low, test.high)
		if b.Low() != test.low || b.High() != test.high || b.Text(board.White) != test.words || b.Opposite().Text(board.Black) != test.words {
			t.Errorf("%+v: got %v to %v, %q", test, b.Low(), b.High(), b.Text(board.White))
		}
		var read Bounds
		if text, _ := json.Marshal(b); string(text) != test.json || json.Unmarshal(text, &read) != nil || read != b {
			t.Errorf("%+v: wrote %s, and read %+v", test, text, read)
		}
	}
	if err := json.Unmarshal([]byte(`{"result":"won"}`), new(Bounds)); err == nil {
		t.Error("an unknown name was read")
	}
}

func TestTwoHalvesMakeADrawAndAChoiceTakesTheBetter(t *testing.T) {
	atLeast, atMost := Between(board.Draw, board.Win), Between(board.Loss, board.Draw)
	if both, either := atLeast.And(atMost), atLeast.Or(atMost); both.Exact() != board.Draw || either != atLeast {
		t.Errorf("both give %+v, and either %+v", both, either)
	}
}
