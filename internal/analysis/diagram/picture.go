package diagram

// Picture is shapes on white paper, the later over the earlier.
type Picture struct {
	width, height float64
	title         string // for those who cannot see it
	shapes        []shape
}

// shape is something that both formats can draw.
type shape interface {
	appendSVG(svg []byte) []byte
	paint(c *canvas) error
}

type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) turned() point         { return point{-p.y, p.x} }

type polygon struct {
	corners []point
	color   rgb
}

type disc struct {
	centre point
	radius float64
	color  rgb
}

type text struct {
	words   string
	at      point // on the baseline
	size    float64
	color   rgb
	centred bool
}

// inset is a picture within another.
type inset struct {
	picture Picture
	corner  point
}

func (p *Picture) fill(color rgb, corners []point) {
	p.shapes = append(p.shapes, polygon{corners, color})
}

func square(centre point, side float64) []point {
	half := side / 2
	return moved([]point{{-half, -half}, {half, -half}, {half, half}, {-half, half}}, centre)
}

func moved(points []point, by point) []point {
	for i := range points {
		points[i] = points[i].plus(by)
	}
	return points
}

// A sheet has three columns of diagrams, and about the shape of a sheet of paper.
const (
	sheetColumns = 3
	sheetGap     = 60
	sheetSize    = 4 * sheetColumns
)

// sheet sets pictures of diagrams out in rows.
func sheet(pictures []Picture) Picture {
	page := Picture{width: sheetColumns*(width+sheetGap) + sheetGap, height: sheetGap, title: "Checkers diagrams"}
	var top float64
	for i, p := range pictures {
		column := i % sheetColumns
		if column == 0 {
			top = page.height
		}
		page.shapes = append(page.shapes, inset{p, point{sheetGap + float64(column)*(width+sheetGap), top}})
		page.height = max(page.height, top+p.height+sheetGap)
	}
	return page
}
