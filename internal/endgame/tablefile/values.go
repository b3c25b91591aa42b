package tablefile

import (
	"encoding/binary"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// A page of values is an entry for each block, and then the blocks' codes.

// Outcomes is the values of the quiet positions of a block, for the side to move.
type Outcomes struct{ Lost, NotWon plane.Block }

// BlockReader reads the blocks of one tile, fastest in the order of [Blocks].
type BlockReader func(strip, word int, masks *index.Masks, block *Outcomes) error

func (o *Outcomes) fill(value board.Value, quiet *plane.Block) {
	*o = Outcomes{}
	if value != board.Win {
		o.NotWon = *quiet
	}
	if value == board.Loss {
		o.Lost = *quiet
	}
}

// valuePage is a page that has been read.
type valuePage struct {
	area
	entries [pageSide * pageSide]entry
	codes   [pageSide * pageSide][]byte
}

func (p *valuePage) read(h *tileHead, number int) error {
	p.area = areaOf(h.tile, number)
	if e := h.pages[number]; e.uniform() {
		for i := range p.entries {
			p.entries[i] = e
		}
		return nil
	}
	data, err := h.page(number)
	if err != nil {
		return err
	}
	c := cursor{rest: data}
	for i := range p.count() {
		p.entries[i] = entry(c.next(2 * maxBlockBytes))
	}
	for i, e := range p.entries[:p.count()] {
		if c.faulty || e.length() > len(c.rest) {
			return h.damaged(errMalformed)
		}
		p.codes[i], c.rest = c.rest[:e.length()], c.rest[e.length():]
	}
	return nil
}

func (f *version2Body) values(number int, decoder *Decoder) (*Block, error) {
	t, strip, word := f.grid.Locate(number)
	h, err := decoder.head(f, t.Number())
	if err != nil {
		return nil, err
	}
	var page valuePage
	if err := page.read(h, pageOf(t, strip, word)); err != nil {
		return nil, err
	}
	turn := page.number(strip, word)
	if e := page.entries[turn]; e.uniform() {
		return &uniform[e.fill()&3], nil
	}
	var masks index.Masks
	var block Outcomes
	t.Masks(strip, word, &masks)
	h.model.decode(page.codes[turn], &masks, &block)
	return blockOf(&block), nil
}

func (f *version2Body) tile(t index.Tile) (BlockReader, error) {
	h, err := f.readHead(t, f.offsets[t.Number()])
	if err == nil {
		h, err = h.buffered()
	}
	var page valuePage
	current := -1
	return func(strip, word int, masks *index.Masks, block *Outcomes) error {
		if number := pageOf(t, strip, word); number != current {
			if err := page.read(h, number); err != nil {
				return err
			}
			current = number
		}
		if turn := page.number(strip, word); page.entries[turn].uniform() {
			block.fill(board.Value(page.entries[turn].fill()), &masks.Quiet)
		} else {
			h.model.decode(page.codes[turn], masks, block)
		}
		return nil
	}, err
}

// valueEncoder makes the pages of one tile.
type valueEncoder struct {
	*Contents
	model      *model
	all, quiet Tally

	masks  index.Masks
	block  Outcomes
	events [BlockPlaces]event
	codes  []byte
}

// PackValues returns the record of a tile's values.
func PackValues(s *Contents) Record {
	e := &valueEncoder{Contents: s}
	e.train()
	e.all, e.quiet = Tally{}, Tally{}
	r := newRecorder(ID{Values, s.Tile.Split()}, s.Tile)
	for page := range pageCount(s.Tile) {
		r.addPage(e.page(areaOf(s.Tile, page)))
	}
	e.all.Wins = uint64(s.Positions) - e.all.Losses - e.all.Draws
	e.all.LongestWin = max(uint64(s.LongestWin), min(e.all.Wins, 1))
	return r.finish(e.all, e.quiet, e.model)
}

// train fits the model to a sample of the blocks, or to all of a few.
func (e *valueEncoder) train() {
	var counts histogram
	turn, every := 0, sampleEvery(e.Tile.Blocks())
	for strip, word := range Blocks(e.Tile) {
		if turn++; turn%every == 0 {
			if _, mixed := e.load(strip, word); mixed {
				counts.add(listEvents(&e.events, &e.masks, &e.block))
			}
		}
	}
	e.model = counts.model(every)
}

// sampleEvery is odd, so that the sample does not keep to one column of the pages.
func sampleEvery(blocks int) int { return max(blocks/400, min(blocks/40, 7)) | 1 }

// load takes up a block and counts its positions. Unless they are mixed, it
// returns the value of the quiet ones, or Unknown if there are none.
func (e *valueEncoder) load(strip, word int) (value board.Value, mixed bool) {
	e.Quiet.Get(strip, word, &e.masks.Quiet)
	e.Threatened.Get(strip, word, &e.masks.Threatened)
	e.Lost.Get(strip, word, &e.block.Lost)
	e.NotWon.Get(strip, word, &e.block.NotWon)
	lost := e.block.Lost.Count()
	e.all.Add(Tally{Losses: uint64(lost), Draws: uint64(e.block.NotWon.Count() - lost)})
	for row, quiet := range &e.masks.Quiet {
		e.block.Lost[row] &= quiet
		e.block.NotWon[row] &= quiet
	}
	all, lost, notWon := e.masks.Quiet.Count(), e.block.Lost.Count(), e.block.NotWon.Count()
	e.quiet.Add(Tally{Wins: uint64(all - notWon), Losses: uint64(lost), Draws: uint64(notWon - lost)})
	switch all {
	case 0:
		return board.Unknown, false
	case lost:
		return board.Loss, false
	case notWon - lost:
		return board.Draw, false
	}
	return board.Win, notWon > 0
}

// page returns a page's bytes, or none and its one value.
func (e *valueEncoder) page(a area) (data []byte, fill uint8) {
	var common board.Value
	same := true
	e.codes = e.codes[:0]
	for strip, word := range a.blocks {
		value, mixed := e.load(strip, word)
		said := uniformEntry(uint8(value))
		if mixed {
			start := len(e.codes)
			e.codes = e.model.encode(e.codes, &e.masks, &e.block)
			said = storedEntry(len(e.codes) - start)
		}
		if common == board.Unknown {
			common = value
		}
		same = same && !mixed && (value == common || value == board.Unknown)
		data = binary.AppendUvarint(data, uint64(said))
	}
	if same {
		return nil, uint8(common)
	}
	return append(data, e.codes...), 0
}
