package claim

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// visitsPerMove bounds the work on one move to a fraction of a second.
const visitsPerMove = 20000

// detours finds how long a win takes when some positions are barred to it. The
// tables' distance is a lower bound, so only lines that might fit are searched.
type detours struct {
	prober Prober
	barred []board.Position
	// nearest is the least distance of a barred position. Distances fall along
	// the tables' own line, so from no farther than this it meets none.
	nearest int
	known   map[board.Position]span

	visitsLeft int // once negative, the search only unwinds
}

// span holds a win's length between two bounds.
type span struct{ least, most int }

func (d *detours) bars(p board.Position) bool { return slices.Contains(d.barred, p) }

// shortest returns the plies that the win in p takes, from direct up, or more
// than limit if it does not fit. If it gives up, they are a lower bound.
func (d *detours) shortest(ctx context.Context, p board.Position, moverWins bool, direct, limit int) (plies int, settled bool) {
	if len(d.barred) == 0 {
		return direct, true
	}
	if d.known == nil {
		d.known, d.nearest = map[board.Position]span{}, d.nearestBarred(ctx)
	}
	d.visitsLeft = visitsPerMove
	for plies = direct; plies <= limit; plies++ {
		if fits := d.fits(ctx, p, moverWins, plies); fits || d.visitsLeft < 0 {
			return plies, fits
		}
	}
	return plies, true
}

func (d *detours) nearestBarred(ctx context.Context) int {
	nearest := math.MaxInt
	for _, p := range d.barred {
		if d.prober.Probe(p) != board.Draw {
			plies, _ := d.prober.Distance(ctx, p) // 0 is safe if it is not found
			nearest = min(nearest, plies)
		}
	}
	return nearest
}

// span returns what is known of the win in p.
func (d *detours) span(ctx context.Context, p board.Position) span {
	s, found := d.known[p]
	if found {
		return s
	}
	direct, ok := d.prober.Distance(ctx, p)
	switch {
	case !ok || ctx.Err() != nil:
		d.visitsLeft = -1
		return span{0, math.MaxInt}
	case d.bars(p):
		s = span{math.MaxInt, math.MaxInt}
	case direct <= d.nearest:
		s = span{direct, direct}
	default:
		s = span{direct, math.MaxInt}
	}
	d.known[p] = s
	return s
}

// fits reports whether the win in p is shown to take at most so many plies.
func (d *detours) fits(ctx context.Context, p board.Position, moverWins bool, plies int) bool {
	s := d.span(ctx, p)
	if plies < s.least || plies >= s.most {
		return plies >= s.most
	}
	if d.visitsLeft--; d.visitsLeft < 0 {
		return false
	}
	search := d.everyDefenceFits
	if moverWins {
		search = d.someAttackFits
	}
	fits := search(ctx, p, plies)
	if fits {
		s.most = plies
	} else if d.visitsLeft >= 0 {
		s.least = plies + 1
	}
	d.known[p] = s
	return fits
}

func (d *detours) someAttackFits(ctx context.Context, p board.Position, plies int) bool {
	var steps []board.Position
	for _, m := range p.Moves() {
		if child := p.Play(m); d.prober.Probe(child) == board.Loss {
			if !p.Reversible(m) {
				return true
			}
			steps = append(steps, child)
		}
	}
	slices.SortStableFunc(steps, func(a, b board.Position) int { return cmp.Compare(d.span(ctx, a).least, d.span(ctx, b).least) })
	return slices.ContainsFunc(steps, func(child board.Position) bool { return d.fits(ctx, child, false, plies-1) })
}

func (d *detours) everyDefenceFits(ctx context.Context, p board.Position, plies int) bool {
	return !slices.ContainsFunc(p.Moves(), func(m board.Move) bool {
		return p.Reversible(m) && !d.fits(ctx, p.Play(m), true, plies-1)
	})
}
