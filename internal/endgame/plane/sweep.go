package plane

import "math/bits"

// Sweep is one step of a search through a graph whose nodes are the rows, made
// for all the columns of a line at once.
type Sweep struct {
	// Source is a column of lines.
	Source []Line
	// Degree is the number of links that each row has: a multiple of four, above zero.
	Degree int
	// Flip is zero to find the bits that some linked line has, and all ones to find those that none has.
	Flip uint64
}

// Run moves the bits that it finds from the chosen rows of open to found, and
// returns the rows that had any. Other rows of found hold nothing of use. links
// has the rows of Source that each of the 64 is linked to, and is trusted.
func (s *Sweep) Run(found, open *Strip, links []uint32, chosen uint64) (changed uint64) {
	if chosen == 0 {
		return 0
	}
	return s.run(found, open, links[:Side*s.Degree], chosen)
}

// Fill makes every row of found the bits that it finds. links is as for [Sweep.Run].
func (s *Sweep) Fill(found *Strip, links []uint32) { s.fill(found, links[:Side*s.Degree]) }

func (s *Sweep) fillPortable(found *Strip, links []uint32) {
	for row := range found {
		a, b, c, d := union(s.Source, links[row*s.Degree:][:s.Degree])
		found[row] = Line{a ^ s.Flip, b ^ s.Flip, c ^ s.Flip, d ^ s.Flip}
	}
}

func (s *Sweep) runPortable(found, open *Strip, links []uint32, chosen uint64) (changed uint64) {
	for ; chosen != 0; chosen &= chosen - 1 {
		row := bits.TrailingZeros64(chosen) & (Side - 1)
		o := &open[row]
		if o[0]|o[1]|o[2]|o[3] == 0 {
			continue
		}
		a, b, c, d := union(s.Source, links[row*s.Degree:][:s.Degree])
		a, b, c, d = (a^s.Flip)&o[0], (b^s.Flip)&o[1], (c^s.Flip)&o[2], (d^s.Flip)&o[3]
		if a|b|c|d != 0 {
			found[row] = Line{a, b, c, d}
			o[0], o[1], o[2], o[3] = o[0]^a, o[1]^b, o[2]^c, o[3]^d
			changed |= 1 << row
		}
	}
	return changed
}

func union(source []Line, rows []uint32) (a, b, c, d uint64) {
	for _, row := range rows {
		line := &source[row]
		a, b, c, d = a|line[0], b|line[1], c|line[2], d|line[3]
	}
	return a, b, c, d
}
