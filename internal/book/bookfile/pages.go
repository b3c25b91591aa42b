package bookfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"sync"

	"github.com/kelso-checkers/kelso/board"
)

// pageEntries is few enough to unpack within a millisecond, and enough to pack well.
const pageEntries = 1024

// Pages is a book of version 2, of which only the pages that are asked for are
// unpacked. It is safe for concurrent use.
type Pages struct {
	network string
	pages   []page
}

type page struct {
	first   board.Position
	count   int
	entries func() ([]Entry, error)
}

// OpenPages checks a file's checksum and directory. It keeps file, which must not change.
func OpenPages(file []byte) (*Pages, error) {
	h, err := parseHeader(file)
	if err != nil {
		return nil, err
	}
	if _, err := h.payload(file); err != nil {
		return nil, damaged(err)
	}
	return OpenPagesAt(bytes.NewReader(file))
}

// OpenPagesAt reads only the directory now, and each page when it is asked for.
// So it cannot check the checksum: the caller vouches for the bytes.
func OpenPagesAt(file io.ReaderAt) (*Pages, error) {
	start, err := readAt(file, 0, int64(headerBytes))
	if err != nil {
		return nil, damaged(err)
	}
	h, err := parseHeader(start)
	if err != nil {
		return nil, err
	}
	if h.version != version {
		return nil, fmt.Errorf("its format is version %d, which has no pages", h.version)
	}
	p, err := parsePages(h, file)
	if err != nil {
		return nil, damaged(err)
	}
	return p, nil
}

func readAt(file io.ReaderAt, offset, length int64) ([]byte, error) {
	data := make([]byte, length)
	_, err := io.ReadFull(io.NewSectionReader(file, offset, length), data)
	return data, err
}

func parsePages(h header, file io.ReaderAt) (*Pages, error) {
	head, err := readAt(file, int64(headerBytes), h.lengths[0])
	if err != nil {
		return nil, err
	}
	network, directory, err := cutText(head)
	if err != nil || len(directory)%pageLineBytes != 0 {
		return nil, errDirectory
	}
	p := &Pages{network: network}
	var packedInAll, unpackedInAll int64
	for ; len(directory) > 0; directory = directory[pageLineBytes:] {
		first, err := parsePosition(directory, directory[12])
		count, packed, unpacked := int(order.Uint16(directory[13:])), int64(order.Uint32(directory[15:])), int64(order.Uint32(directory[19:]))
		if err != nil || count == 0 {
			return nil, errDirectory
		}
		offset := int64(headerBytes) + h.lengths[0] + packedInAll
		p.pages = append(p.pages, page{first, count, sync.OnceValues(func() ([]Entry, error) {
			frame, err := readAt(file, offset, packed)
			if err != nil {
				return nil, err
			}
			return unpackPage(frame, unpacked, first, count)
		})})
		packedInAll, unpackedInAll = packedInAll+packed, unpackedInAll+unpacked
	}
	if packedInAll != h.lengths[1] {
		return nil, errDirectory
	}
	return p, checkExpansion(h.lengths[1], unpackedInAll)
}

var errDirectory = errors.New("its directory does not fit its pages")

func unpackPage(frame []byte, size int64, first board.Position, count int) ([]Entry, error) {
	records, err := unpack(frame, size)
	if err != nil {
		return nil, err
	}
	entries, err := parseEntries(records)
	if err == nil && (len(entries) != count || entries[0].Position != first) {
		err = errDirectory
	}
	return entries, err
}

// Len returns the number of positions.
func (p *Pages) Len() (positions int) {
	for _, page := range p.pages {
		positions += page.count
	}
	return positions
}

// Find returns a position's entry, or nil. A faulty page has none: [Pages.Contents] tells of it.
func (p *Pages) Find(position board.Position) *Entry {
	after := sort.Search(len(p.pages), func(i int) bool { return Compare(p.pages[i].first, position) > 0 })
	if after == 0 {
		return nil
	}
	entries, _ := p.pages[after-1].entries()
	return (&Contents{Entries: entries}).Find(position)
}

// NodesBehind returns the nodes of the searches that vouch for a line's first
// move: the one that chose it, if any did, and those of the positions that follow.
func (p *Pages) NodesBehind(position board.Position, line []board.Move) (nodes uint64) {
	for ply, played := range line {
		chose := func(m Move) bool { return m.Move == played && m.Basis&Chosen != 0 }
		if e := p.Find(position); e != nil && (ply > 0 || slices.ContainsFunc(e.Moves, chose)) {
			nodes += uint64(e.Nodes)
		}
		position = position.Play(played)
	}
	return nodes
}

// Contents unpacks and checks every page.
func (p *Pages) Contents() (*Contents, error) {
	c := &Contents{Network: p.network}
	for number, page := range p.pages {
		entries, err := page.entries()
		if err == nil && number > 0 && Compare(c.Entries[len(c.Entries)-1].Position, page.first) >= 0 {
			err = errOutOfOrder
		}
		if err != nil {
			return nil, damaged(fmt.Errorf("page %d: %w", number+1, err))
		}
		c.Entries = append(c.Entries, entries...)
	}
	return c, nil
}
