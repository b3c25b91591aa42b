package retro

import (
	"slices"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// jumps is the captures that a band's placements could make, if the opponent's
// pieces stood in the right places. They are grouped by the squares jumped over.
type jumps map[uint32]*captureGroup

// captureGroup is the captures that take the pieces on one set of squares.
type captureGroup struct {
	jumps   []jump // in the order of their placements
	routes  []route
	targets []*index.Band
}

type jump struct {
	link
	route, target uint16
}

// route is what a capture asks of the opposing pieces that it leaves.
type route struct {
	via    uint32 // the squares that the piece lands on, which must be free
	end    uint8
	onward uint8 // a bit for each direction in which it would jump on, if it could
}

// allowed returns the opposing placements against which the route is a whole legal move.
func (r route) allowed(occupied *[32]uint64) uint64 {
	var barred uint64
	for via := r.via; via != 0; via &= via - 1 {
		barred |= occupied[bitboard.First(via)]
	}
	for direction := range index.Directions {
		if r.onward>>direction&1 != 0 {
			over := index.Neighbour(int(r.end), direction)
			barred |= occupied[over] &^ occupied[index.Neighbour(over, direction)]
		}
	}
	return ^barred
}

// newJumps lists the captures of at most so many pieces.
func newJumps(placements []index.Placement, most int) jumps {
	j := jumper{found: make(jumps), most: most}
	for number, l := range placements {
		for pieces := l.All(); pieces != 0; pieces &= pieces - 1 {
			j.number, j.placement, j.from = number, l, pieces&-pieces
			j.extend(bitboard.First(pieces), 0, 0)
		}
	}
	return j.found
}

// jumper follows one piece along all its routes.
type jumper struct {
	found        jumps
	most, number int
	placement    index.Placement
	from         uint32
}

func (j *jumper) extend(at int, victims, via uint32) {
	directions := index.Directions
	if j.placement.Men&j.from != 0 {
		directions = index.UpDirections
	}
	own := j.placement.All() &^ j.from
	var onward uint8
	for direction := range directions {
		over := index.Neighbour(at, direction)
		land := index.Neighbour(over, direction)
		if land == index.OffBoard || (own|victims)>>over&1 != 0 || own>>land&1 != 0 {
			continue
		}
		if onward |= 1 << direction; bitboard.Count(victims) < j.most {
			j.extend(land, victims|1<<over, via|1<<land)
		}
	}
	if victims != 0 {
		j.record(victims, route{via, uint8(at), onward})
	}
}

func (j *jumper) record(victims uint32, way route) {
	r := j.found[victims]
	if r == nil {
		r = new(captureGroup)
		j.found[victims] = r
	}
	target, row := find(moved(j.placement, j.from, 1<<way.end))
	r.jumps = append(r.jumps, jump{link{uint32(j.number), uint32(row)}, intern(&r.routes, way), intern(&r.targets, target)})
}

// intern returns the index of an item in a list, to which it is added if need be.
func intern[T comparable](list *[]T, item T) uint16 {
	at := slices.Index(*list, item)
	if at < 0 {
		at, *list = len(*list), append(*list, item)
	}
	return uint16(at)
}

func (j jumps) bytes() (total int64) {
	for _, r := range j {
		total += int64(12*cap(r.jumps) + 8*cap(r.routes) + 8*cap(r.targets) + 100)
	}
	return total
}
