package build

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// The last move gives a man away.
const blunder = "11-15 23-19 8-11 19-16"

func checkOf(t *testing.T, entries ...bookfile.Entry) Config {
	config := smallBuild(t, 4)
	config.Base, config.Nodes = &bookfile.Contents{Entries: newGraph(entries).entries}, 20_000
	return config
}

func check(t *testing.T, config Config, lost *Openings) (Findings, *bookfile.Contents) {
	t.Helper()
	findings, err := Check(t.Context(), config, lost)
	if err != nil {
		t.Fatal(err)
	}
	contents, err := bookfile.Load(config.Path)
	if err != nil {
		t.Fatal(err)
	}
	return findings, contents
}

func TestACheckRefutesABadMoveAndVouchesForAnother(t *testing.T) {
	const before = "11-15 23-19 8-11"
	config := checkOf(t, searched(t, before, "19-16", 0, "22-17", -1))
	config.Openings = read(t, "-", before+" *", 20)
	findings, contents := check(t, config, nil)
	if len(findings.Refuted) != 1 || findings.Refuted[0].Refuted.Move.String() != "19-16" || findings.Refuted[0].Before != 0 {
		t.Errorf("found %+v", findings)
	}
	if best := contents.Find(after(t, before)).Moves[0]; best.Move.String() != "22-17" || !best.Checked() {
		t.Errorf("the best move is now %+v", best)
	}
	if again, _ := check(t, config, nil); again.Searched != 0 || again.Refuted != nil {
		t.Errorf("a second check found %+v", again)
	}
}

func TestACheckFollowsAWrongValueDownToItsSearch(t *testing.T) {
	config := checkOf(t,
		searched(t, "", "11-15", 0),
		searched(t, "11-15", "23-19", 0),
		searched(t, "11-15 23-19", "8-11", 0),
		searched(t, "11-15 23-19 8-11", "19-16", 90))
	config.Positions = 1
	_, contents := check(t, config, nil)
	if value := contents.Find(after(t, "")).Value(); value < -disputeMargin || contents.Find(after(t, "11-15 23-19")).Nodes != config.Nodes {
		t.Errorf("the start is still worth %d", value)
	}
}

func TestLostGamesAreSearchedAndDrawnOnesAreNot(t *testing.T) {
	games := blunder + " 1-0\n\n9-13 22-18 1/2-1/2"
	lost, err := ReadLosses(t.Context(), "-", pdn.Files{Stdin: strings.NewReader(games)}, 3, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	config := checkOf(t, searched(t, "", "9-14", 0))
	config.Positions = 0
	findings, contents := check(t, config, lost)
	if findings.Searched != 4 || contents.Find(after(t, "11-15 23-19 8-11")) == nil || contents.Find(after(t, "9-13")) != nil {
		t.Errorf("found %+v, and the book holds %+v", findings, contents.Entries)
	}
}
