package tablefile

import (
	"bytes"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

var (
	samples        = Folder{os.DirFS("testdata/version1"), "samples"}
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

func reopen(table *Table) *File {
	var data bytes.Buffer
	must(0, table.Write(&data))
	return must(holding(table.ID, data.Bytes()).Open(table.ID))
}

func placeOf(fen string) uint64 {
	_, place := index.Of(must(board.ParseFEN(fen)))
	return place
}

// Users keep their tables, so these samples must stay readable.
func TestVersion1(t *testing.T) {
	values := must(samples.Open(sampleValues))
	defer values.Close()
	if want := (Tally{Wins: 230, Losses: 108, Draws: 654, LongestWin: 11}); values.Tally != want {
		t.Errorf("tally %+v, want %+v", values.Tally, want)
	}
	for fen, want := range map[string]board.Value{"B:WK13:BK1": board.Win, "B:WK2:BK17": board.Draw, "B:WK22:BK29": board.Loss} {
		if got := must(values.Values(0)).At(placeOf(fen)); got != want {
			t.Errorf("%s is a %v, want a %v", fen, got, want)
		}
	}
	distances := must(samples.Open(sampleDistance))
	defer distances.Close()
	for fen, want := range map[string]uint8{"B:WK22:BK4,K17,K26": 2, "B:WK1:BK29,K30,K31": 12} {
		place := placeOf(fen)
		if got := must(distances.Distances(int(place/BlockPlaces), NewUnpacker()))[place%BlockPlaces]; got != want {
			t.Errorf("%s has distance %d, want %d", fen, got, want)
		}
	}
}

func TestValuesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	split := index.Split{Kings: 2, OtherKings: 2}
	blocks := make([]Block, Blocks(split.Size()))
	for number := range blocks {
		// From a new value at every place to one for the whole block.
		value, runLength := board.Unknown, 1<<(number%15)
		for place := range uint64(BlockPlaces) {
			if random.IntN(runLength) == 0 {
				value = board.Value(random.IntN(4))
			}
			blocks[number].Set(place, value)
		}
	}
	file := reopen(must(PackValues(t.Context(), split, Tally{}, blocks, 2)))
	for number := range blocks {
		got := must(file.Values(number))
		for place := range uint64(BlockPlaces) {
			if want := blocks[number].At(place); want != board.Unknown && got.At(place) != want {
				t.Fatalf("block %d, place %d: %v, want %v", number, place, got.At(place), want)
			}
		}
	}
}

func TestDistancesReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	split := index.Split{Kings: 2, OtherKings: 1}
	distances := make([]uint8, split.Size())
	for place := range distances {
		distances[place] = uint8(random.IntN([]int{256, 1, 2, 30}[place/BlockPlaces]))
	}
	file, unpacker := reopen(must(PackDistances(t.Context(), split, Tally{}, distances, 2))), NewUnpacker()
	for number := range file.Blocks() {
		for i, got := range must(file.Distances(number, unpacker)) {
			if place := number*BlockPlaces + i; place < len(distances) && distances[place] != 0 && got != distances[place] {
				t.Fatalf("place %d: %d, want %d", place, got, distances[place])
			}
		}
	}
}

func TestEveryChangeIsCaught(t *testing.T) {
	sound := must(os.ReadFile("testdata/version1/" + sampleValues.FileName()))
	check := func(change string, at int, data []byte) {
		if err := holding(sampleValues, data).Check(sampleValues); err == nil || !strings.Contains(err.Error(), sampleValues.FileName()) {
			t.Errorf("%s at byte %d gave %v", change, at, err)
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

func TestFaultsAreNamed(t *testing.T) {
	sound := must(os.ReadFile("testdata/version1/" + sampleValues.FileName()))
	with := func(at int, value byte) []byte { return slices.Concat(sound[:at], []byte{value}, sound[at+1:]) }
	for want, data := range map[string][]byte{
		"truncated":                 {},
		"truncated: it has":         sound[:len(sound)-1],
		"and should have":           append(slices.Clone(sound), '\n'),
		"not a Kelso endgame table": []byte("<html>"),
		"format version 2":          with(len(magic), 2),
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
	f.Fuzz(func(t *testing.T, data []byte) {
		const directoryAt = 51
		if len(data) > directoryAt {
			if end := directoryAt + int(data[directoryAt-4]); end+checksumBytes <= len(data) {
				data = slices.Clone(data)
				byteOrder.PutUint32(data[end:], crc32.ChecksumIEEE(data[:end]))
			}
		}
		if file, err := holding(sampleValues, data).Open(sampleValues); err == nil {
			if block, err := file.Values(0); (block == nil) == (err == nil) {
				t.Errorf("block %p with error %v", block, err)
			}
		}
	})
}

func FuzzUnpackValues(f *testing.F) {
	f.Add(packValues(must(must(samples.Open(sampleValues)).Values(0))).bytes)
	f.Fuzz(func(t *testing.T, data []byte) {
		block, err := unpackValues(data)
		if err != nil {
			return
		}
		if again := packValues(block); again.bytes != nil && *must(unpackValues(again.bytes)) != *block {
			t.Error("the block changed on a second round trip")
		}
	})
}

func BenchmarkUnpackValues(b *testing.B) {
	data := packValues(must(must(samples.Open(sampleValues)).Values(0))).bytes
	for b.Loop() {
		must(unpackValues(data))
	}
}
