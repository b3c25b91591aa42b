package tablefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"

	"github.com/klauspost/compress/fse"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// A page of distances is the number of quiet wins in each block, and then a
// byte for each of those wins: its distance less one. The bytes are coded with
// finite-state entropy, unless that would make them no fewer.

// PackDistances returns the record of a tile's distances.
func PackDistances(s *Contents) Record {
	r := newRecorder(ID{Distances, s.Tile.Split()}, s.Tile)
	var coder fse.Scratch
	var plies []uint8
	for page := range pageCount(s.Tile) {
		var data []byte
		plies = plies[:0]
		for strip, word := range areaOf(s.Tile, page).blocks {
			before := len(plies)
			plies = s.appendPlies(plies, strip, word)
			data = binary.AppendUvarint(data, uint64(len(plies)-before))
		}
		if len(plies) == 0 {
			r.addPage(nil, 0)
			continue
		}
		switch coded, err := fse.Compress(plies, &coder); {
		case errors.Is(err, fse.ErrUseRLE):
			r.addPage(nil, plies[0])
		case err != nil || len(coded) >= len(plies):
			r.addPage(append(data, plies...), 0)
		default:
			r.addPage(append(data, coded...), 0)
		}
	}
	return r.finish(Tally{}, Tally{}, nil)
}

func (s *Contents) appendPlies(dst []uint8, strip, word int) []uint8 {
	var quiet, notWon plane.Block
	s.Quiet.Get(strip, word, &quiet)
	s.NotWon.Get(strip, word, &notWon)
	plies := s.Plies[(strip*s.Tile.Columns.Strips+word)*BlockPlaces:]
	for row := range quiet {
		for won := quiet[row] &^ notWon[row]; won != 0; won &= won - 1 {
			dst = append(dst, plies[row*plane.Side+bits.TrailingZeros64(won)])
		}
	}
	return dst
}

func (f *version2Body) distances(number int, values *Block, decoder *Decoder) ([]uint8, error) {
	t, strip, word := f.grid.Locate(number)
	h, err := decoder.head(f, t.Number())
	if err != nil {
		return nil, err
	}
	page := pageOf(t, strip, word)
	if e := h.pages[page]; e.uniform() {
		return bytes.Repeat([]uint8{distanceOf(e.fill())}, BlockPlaces), nil
	}
	data, err := h.page(page)
	if err != nil {
		return nil, err
	}
	a := areaOf(t, page)
	plies, sound := unpackPlies(data, a.count(), a.number(strip, word))
	var masks index.Masks
	t.Masks(strip, word, &masks)
	distances, wins := make([]uint8, BlockPlaces), 0
	for place := range uint64(BlockPlaces) {
		if masks.Quiet[place/plane.Side]>>(place%plane.Side)&1 != 0 && values.At(place) == board.Win {
			if wins++; wins <= len(plies) {
				distances[place] = distanceOf(plies[wins-1])
			}
		}
	}
	if !sound || wins != len(plies) {
		return nil, h.damaged(errMalformed)
	}
	return distances, nil
}

// distanceOf gives 255 for all that are longer too.
func distanceOf(stored uint8) uint8 { return min(stored, math.MaxUint8-1) + 1 }

// unpackPlies returns the bytes of one of the blocks of a page.
func unpackPlies(page []byte, blocks, wanted int) (plies []uint8, sound bool) {
	c := cursor{rest: page}
	var first, end, total int
	for number := range blocks {
		count := int(c.next(BlockPlaces))
		if total += count; number == wanted {
			first, end = total-count, total
		}
	}
	if plies = c.rest; len(plies) < total {
		plies, _ = fse.Decompress(plies, &fse.Scratch{DecompressLimit: total + BlockPlaces}) // a fault shows in the length
	}
	if c.faulty || len(plies) != total {
		return nil, false
	}
	return plies[first:end], true
}
