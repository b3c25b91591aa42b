package tablefile

import (
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

var (
	sampleValues   = ID{Values, index.Split{Kings: 1, OtherKings: 1}}
	sampleDistance = ID{Distances, index.Split{Kings: 3, OtherKings: 1}}
)

func holding(id ID, data []byte) Folder {
	return Folder{fstest.MapFS{id.FileName(): {Data: data}}, "folder"}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func placeIn(f *File, fen string) uint64 {
	layout := f.Layout()
	return layout.Place(must(board.ParseFEN(fen)))
}

// Users keep their tables, so these samples must stay readable.
func TestSamplesOfEachVersion(t *testing.T) {
	for _, version := range []string{"version1", "version2"} {
		folder, decoder := Folder{os.DirFS("testdata/" + version), version}, NewDecoder()
		values := must(folder.Open(sampleValues))
		defer values.Close()
		if want := (Tally{Wins: 230, Losses: 108, Draws: 654, LongestWin: 11}); values.Tally != want {
			t.Errorf("%s: tally %+v, want %+v", version, values.Tally, want)
		}
		for fen, want := range map[string]board.Value{"B:WK13:BK1": board.Win, "B:WK2:BK17": board.Draw, "B:WK22:BK29": board.Loss} {
			if got := must(values.Values(0, decoder)).At(placeIn(values, fen)); got != want {
				t.Errorf("%s: %s is a %v, want a %v", version, fen, got, want)
			}
		}
		distances := must(folder.Open(sampleDistance))
		defer distances.Close()
		wins := must(folder.Open(ID{Values, sampleDistance.Split}))
		defer wins.Close()
		for fen, want := range map[string]uint8{"B:WK22:BK4,K17,K26": 2, "B:WK1:BK29,K30,K31": 12} {
			place, block := placeIn(distances, fen), must(wins.Values(int(placeIn(wins, fen)/BlockPlaces), decoder))
			if got := must(distances.Distances(int(place/BlockPlaces), block, decoder))[place%BlockPlaces]; got != want {
				t.Errorf("%s: %s has distance %d, want %d", version, fen, got, want)
			}
		}
	}
}

func TestDistancesNeedValuesOfTheirVersion(t *testing.T) {
	values := ID{Values, sampleDistance.Split}.FileName()
	for _, versions := range [][2]string{{"version1", "version2"}, {"version2", "version1"}} {
		folder := Folder{fstest.MapFS{
			values:                    {Data: must(os.ReadFile("testdata/" + versions[0] + "/" + values))},
			sampleDistance.FileName(): {Data: must(os.ReadFile("testdata/" + versions[1] + "/" + sampleDistance.FileName()))},
		}, "folder"}
		if _, err := folder.Open(sampleDistance); err == nil || !strings.Contains(err.Error(), "1k0m.dist: its format version is not that of the values") {
			t.Errorf("values of %s gave %v", versions[0], err)
		}
	}
}

func TestEveryChangeIsCaught(t *testing.T) {
	for _, version := range []string{"version1", "version2"} {
		sound := must(os.ReadFile("testdata/" + version + "/" + sampleValues.FileName()))
		check := func(change string, at int, data []byte) {
			if err := holding(sampleValues, data).Check(sampleValues); err == nil || !strings.Contains(err.Error(), sampleValues.FileName()) {
				t.Errorf("%s: %s at byte %d gave %v", version, change, at, err)
			}
		}
		for at := range sound {
			check("a cut", at, sound[:at])
			for bit := range 8 {
				altered := slices.Clone(sound)
				altered[at] ^= 1 << bit
				check("a flipped bit", at, altered)
			}
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	sound := must(os.ReadFile("testdata/version1/" + sampleValues.FileName()))
	with := func(at int, value byte) []byte { return slices.Concat(sound[:at], []byte{value}, sound[at+1:]) }
	for want, data := range map[string][]byte{
		"truncated":                 {},
		"truncated: it has":         sound[:len(sound)-1],
		"and should have":           append(slices.Clone(sound), '\n'),
		"not a Kelso endgame table": []byte("<html>"),
		"format version 3":          with(len(magic), 3),
		"header is damaged":         with(20, 99),
		"block 0 is damaged":        with(len(sound)-9, 99),
		"another table, 3k0m-1k0m":  must(os.ReadFile("testdata/version1/" + sampleDistance.FileName())),
	} {
		if err := holding(sampleValues, data).Check(sampleValues); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzOpen mends the header's checksum, so that changes reach the code behind it.
func FuzzOpen(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/version1/" + sampleValues.FileName())))
	f.Add(must(os.ReadFile("testdata/version2/" + sampleValues.FileName())))
	f.Fuzz(func(t *testing.T, data []byte) {
		const directoryAt = 51
		if len(data) > directoryAt {
			if end := directoryAt + int(data[directoryAt-4]); end+checksumBytes <= len(data) {
				data = slices.Clone(data)
				byteOrder.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
			}
		}
		if file, err := holding(sampleValues, data).Open(sampleValues); err == nil {
			if block, err := file.Values(0, NewDecoder()); (block == nil) == (err == nil) {
				t.Errorf("block %p with error %v", block, err)
			}
		}
	})
}

// FuzzDecoders gives each decoder bytes that no checksum has vouched for.
func FuzzDecoders(f *testing.F) {
	f.Add([]byte{0x16, 0x48, 0x03, 0x80, 0xFF})
	f.Fuzz(func(t *testing.T, data []byte) {
		if block, err := unpackValues(data); (block == nil) == (err == nil) {
			t.Errorf("block %p with error %v", block, err)
		}
		if plies, sound := unpackPlies(data, 2, 1); len(plies) > BlockPlaces || !sound && plies != nil {
			t.Errorf("%d distances, and sound is %v", len(plies), sound)
		}
		var masks index.Masks
		var fast, portable Outcomes
		index.Split{Kings: 2, OtherKings: 2}.Grid().Tile(0).Masks(1, 2, &masks)
		m := readModel(&cursor{rest: data})
		m.follow(data, 1<<63, &masks, &fast)
		if m.followPortable(data, 1<<63, &masks, &portable); fast.NotWon.Count() > masks.Quiet.Count() {
			t.Error("a place that is not quiet has a value")
		}
	})
}
