//go:build !amd64 || purego

package plane

func (p *Block) transpose() { p.transposePortable() }

func (s *Sweep) run(found, open *Strip, links []uint32, chosen uint64) (changed uint64) {
	return s.runPortable(found, open, links, chosen)
}

func (s *Sweep) fill(found *Strip, links []uint32) { s.fillPortable(found, links) }
