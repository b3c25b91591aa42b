package bookfile

import (
	"bytes"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

func position(t testing.TB, fen string) board.Position {
	t.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func move(t testing.TB, p board.Position, text string) board.Move {
	t.Helper()
	m, err := p.ParseMove(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// sample is what the sample file holds. It has a ring, and two captures that share both ends.
func sample(t testing.TB) *Contents {
	start, ring := board.Start(), position(t, "W:WK23,32:B10,11,18,19")
	return &Contents{Network: "sample", Entries: []Entry{
		{start, 0, 1_000_000, []Move{
			{move(t, start, "11-15"), 3, 2, 0, Scored | Chosen | Followed},
			{move(t, start, "9-13"), -9, -9, 12, Scored},
		}},
		{ring, 40, 5000, []Move{
			{move(t, ring, "23x16x7x14x23"), Decided, Decided, MaxLag, Scored | Chosen},
		}},
		{position(t, "B:W14,15,22,23:B10"), 255, 1, []Move{
			{move(t, position(t, "B:W14,15,22,23:B10"), "10x19x26"), -200, -200, 0, Scored | Chosen},
			{move(t, position(t, "B:W14,15,22,23:B10"), "10x17x26"), 0, -Decided, 1, Followed},
		}},
	}}
}

// sampleFiles returns the sample as each version stores it.
func sampleFiles(t testing.TB) (files [][]byte) {
	for _, name := range []string{"testdata/version1.book", "testdata/version2.book"} {
		file, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

func TestTheSampleFilesStillRead(t *testing.T) {
	for i, file := range sampleFiles(t) {
		got, err := Read(bytes.NewReader(file))
		if want := sample(t); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("version %d gave %+v (%v), want %+v", i+1, got, err, want)
		}
	}
}

func TestPagesFindWhatTheWholeBookHolds(t *testing.T) {
	positions := slices.DeleteFunc(testgames.RandomPositions(1, 8*pageEntries), func(p board.Position) bool { return !p.HasMove() })
	slices.SortFunc(positions, Compare)
	positions = slices.Compact(positions)
	whole := new(Contents)
	for i := 1; i < len(positions); i += 2 {
		whole.Entries = append(whole.Entries, Entry{Position: positions[i], Nodes: uint32(i), Moves: []Move{{Move: positions[i].Moves()[0]}}})
	}
	pages, err := OpenPages(whole.Encode())
	if err != nil || len(pages.pages) < 3 || pages.Len() != len(whole.Entries) {
		t.Fatalf("got %+v (%v)", pages, err)
	}
	for _, p := range positions {
		if got, want := pages.Find(p), whole.Find(p); !reflect.DeepEqual(got, want) {
			t.Fatalf("%v gave %+v, want %+v", p, got, want)
		}
	}
	whole.Entries[pageEntries] = whole.Entries[0]
	if _, err := Read(bytes.NewReader(whole.Encode())); err == nil || !strings.Contains(err.Error(), "page 2: it is out of order") {
		t.Errorf("pages that overlap gave %v", err)
	}
}

func TestRoundTrip(t *testing.T) {
	for _, want := range []*Contents{sample(t), {}} {
		if got, err := Read(bytes.NewReader(want.Encode())); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v (%v), want %+v", got, err, want)
		}
	}
}

func TestEveryChangedOrMissingByteIsNoticed(t *testing.T) {
	for _, file := range sampleFiles(t) {
		for i := range file {
			changed := bytes.Clone(file)
			changed[i] ^= 0x10
			for _, bad := range [][]byte{changed, file[:i]} {
				if _, err := Read(bytes.NewReader(bad)); err == nil {
					t.Errorf("damage at byte %d went unnoticed", i)
				}
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	file := sample(t).Encode()
	withByte := func(place int, value byte) []byte {
		changed := bytes.Clone(file)
		changed[place] = value
		return changed
	}
	with := func(change func(entries []Entry)) []byte {
		c := sample(t)
		change(c.Entries)
		return c.Encode()
	}
	withLine := func(place int, value byte) []byte {
		start := headerBytes + 2 + len("sample")
		changed := withByte(start+place, value)
		return wrap(changed[headerBytes:start+pageLineBytes], changed[start+pageLineBytes:len(file)-checksumBytes])
	}
	for complaint, bad := range map[string][]byte{
		"not a Kelso book":                  []byte("1. 11-15 23-19 *"),
		"version 3":                         withByte(len(magic), 3),
		"cut short":                         file[:len(file)-1],
		"longer than its header says":       append(bytes.Clone(file), 0),
		"checksum is wrong":                 withByte(headerBytes, ^file[headerBytes]),
		"position 2: it is out of order":    with(func(e []Entry) { e[1] = e[0] }),
		"position 1: its moves are out of":  with(func(e []Entry) { e[0].Moves[1].Value = 50 }),
		"position 2: its move from 11 to 1": with(func(e []Entry) { e[1].Moves = e[0].Moves }),
		"position 3: it lacks":              with(func(e []Entry) { e[2].Moves = nil }),
		"the limit for its size":            withLine(21, 0x40),
		"directory does not fit":            withLine(13, 2),
		"its stated size":                   withLine(19, 1),
		"out of range":                      with(func(e []Entry) { e[0].Moves[0].Value = Decided + 1 }),
	} {
		if _, err := Read(bytes.NewReader(bad)); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %q", err, complaint)
		}
	}
	if _, err := Load("testdata"); err == nil || err.Error() != "book testdata: not a regular file" {
		t.Errorf("a folder gave %v", err)
	}
}

// The builder backs values up in one pass because of this.
func TestEveryFollowedMoveLeadsLaterInTheOrder(t *testing.T) {
	dice, followed := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		for p, ply := board.Start(), 0; p.HasMove() && ply < 100; ply++ {
			moves := p.Moves()
			m := moves[dice.IntN(len(moves))]
			if successor, ok := Follow(p, m); ok {
				followed++
				if Compare(p, successor.Position) >= 0 || len(successor.Position.Moves()) < 2 || (successor.Position.Turn() == p.Turn()) != (successor.Back(1) == 1) {
					t.Fatalf("%v in %v leads to %+v", m, p, successor)
				}
			}
			p = p.Play(m)
		}
	}
	if followed < 1000 {
		t.Errorf("only %d moves were followed", followed)
	}
}

// The checksum would turn nearly every input away, so the records are fuzzed on their own.
func FuzzRecords(f *testing.F) {
	var records []byte
	for _, entry := range sample(f).Entries {
		records = entry.appendTo(records)
	}
	f.Add(records)
	f.Fuzz(func(t *testing.T, records []byte) {
		entries, _ := parseEntries(records)
		contents := Contents{Entries: entries}
		for i, entry := range entries {
			if contents.Find(entry.Position) != &entries[i] || !bytes.Contains(records, entry.appendTo(nil)) {
				t.Errorf("position %d was misread", i+1)
			}
		}
	})
}
