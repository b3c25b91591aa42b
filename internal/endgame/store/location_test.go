//go:build unix

package store_test

import (
	"os/exec"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

func TestAShellReadsTheCommandsFolderAsItIs(t *testing.T) {
	for _, dir := range []string{"/plain", "/my tables", "/Ann's", "/tables(2)", "/$HOME", `/"8"\&9`, "~", "*"} {
		command := store.Location{Dir: dir}.BuildCommand(index.NewScope(6, false))
		got, err := exec.CommandContext(t.Context(), "sh", "-c", `kelso() { printf '%s|' "$@"; }; `+command).Output()
		if want := "endgame|build|--pieces|6|--dir|" + dir + "|"; string(got) != want {
			t.Errorf("%s gives %q, %v", command, got, err)
		}
	}
}
