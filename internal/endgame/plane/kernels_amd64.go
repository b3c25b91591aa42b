//go:build !purego

package plane

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func (p *Block) transpose() {
	if hasAVX2 {
		transposeAVX2(p)
	} else {
		p.transposePortable()
	}
}

func (s *Sweep) run(found, open *Strip, links []uint32, chosen uint64) (changed uint64) {
	if hasAVX2 {
		return sweepAVX2(found, open, &s.Source[0], &links[0], s.Degree, s.Flip, chosen)
	}
	return s.runPortable(found, open, links, chosen)
}

func (s *Sweep) fill(found *Strip, links []uint32) {
	if hasAVX2 {
		fillAVX2(found, &s.Source[0], &links[0], s.Degree, s.Flip)
	} else {
		s.fillPortable(found, links)
	}
}

//go:noescape
func fillAVX2(found *Strip, source *Line, links *uint32, degree int, flip uint64)

//go:noescape
func transposeAVX2(p *Block)

//go:noescape
func sweepAVX2(found, open *Strip, source *Line, links *uint32, degree int, flip, chosen uint64) uint64
