package analysis

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnePositionIsAFENOrAFileOfOneRecord(t *testing.T) {
	const fen = "W:W19,27,31:B5,12,17"
	one, two := filepath.Join(t.TempDir(), "one.pdn"), filepath.Join(t.TempDir(), "two.fen")
	if os.WriteFile(one, []byte(`[FEN "`+fen+`"] 19-16 *`), 0o600) != nil || os.WriteFile(two, []byte(fen+"\n"+fen), 0o600) != nil {
		t.Fatal("cannot write the files")
	}
	for _, test := range []struct {
		args []string
		want bool
	}{{nil, true}, {[]string{fen}, true}, {[]string{one}, true}, {[]string{two}, false}, {[]string{fen, fen}, false}, {[]string{"-"}, false}} {
		if got := IsOnePosition(t.Context(), Inputs(test.args)); got != test.want {
			t.Errorf("%q: got %v", test.args, got)
		}
	}
}
