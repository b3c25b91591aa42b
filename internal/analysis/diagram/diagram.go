// Package diagram draws positions, as SVG or PNG. A diagram is first laid out
// as a [Picture] of plain shapes, so that both formats show the same thing.
package diagram

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Diagram is a position, and how to show it.
type Diagram struct {
	Position board.Position
	Bottom   board.Color // whose side of the board is nearest the reader
	Numbers  bool
	Print    bool // black on white, with the pieces on the light squares, as in books
	Arrows   []Arrow
	Caption  string // wrapped to the board's width; a line feed starts a new line
}

// Arrow is the squares that an arrow passes through. It need not be a legal move.
type Arrow []board.Square

// maxArrowSquares holds the longest capture.
const maxArrowSquares = 13

// ParseArrow reads an arrow written like a move: "11-15" or "9x18x25".
func ParseArrow(text string) (Arrow, error) {
	var arrow Arrow
	for word := range strings.SplitSeq(strings.NewReplacer("x", "-", "X", "-").Replace(text), "-") {
		number, err := strconv.Atoi(strings.TrimSpace(word))
		square := board.Square(number)
		if err != nil || square < 1 || square > 32 || len(arrow) > 0 && arrow[len(arrow)-1] == square {
			arrow = nil
			break
		}
		arrow = append(arrow, square)
	}
	if len(arrow) < 2 || len(arrow) > maxArrowSquares {
		return nil, fmt.Errorf("%q is not an arrow: join 2 to %d squares from 1 to 32, as in 11-15 or 9x18x25", excerpt.Of(text), maxArrowSquares)
	}
	return arrow, nil
}

// Lengths are in hundredths of a square's side.
const (
	cell        = 100
	frame       = 6
	margin      = 20
	boardSide   = 8 * cell
	width       = boardSide + 2*margin
	pieceRadius = 35
	numberSize  = 21
	captionSize = 36
	captionStep = 46
)

// Picture lays the diagram out.
func (d Diagram) Picture() (Picture, error) {
	lines, err := wrapCaption(d.Caption)
	if err != nil {
		return Picture{}, err
	}
	colors := screenColors()
	if d.Print {
		colors = printColors()
	}
	p := Picture{width: width, height: width + float64(len(lines))*captionStep, title: d.Position.String()}
	p.fill(colors.frame, square(point{width / 2, width / 2}, boardSide+2*frame))
	p.fill(colors.unused, square(point{width / 2, width / 2}, boardSide))
	for s := board.Square(1); s <= 32; s++ {
		p.fill(colors.playing, square(d.centre(s), cell))
	}
	for s := board.Square(1); s <= 32; s++ {
		drawPiece(&p, d.Position.At(s), d.centre(s).plus(d.pieceOffset()), colors)
		if d.Numbers {
			p.shapes = append(p.shapes, text{words: strconv.Itoa(int(s)), at: d.centre(s).plus(point{-48, -31}), size: numberSize, color: colors.number})
		}
	}
	for _, arrow := range d.Arrows {
		d.drawArrow(&p, arrow, colors)
	}
	for i, line := range lines {
		at := point{width / 2, width + captionSize - margin/2 + float64(i)*captionStep}
		p.shapes = append(p.shapes, text{words: line, at: at, size: captionSize, color: ink, centred: true})
	}
	return p, nil
}

func (d Diagram) centre(s board.Square) point {
	place := 32 - int(s)
	if d.Bottom == board.White {
		place = int(s) - 1
	}
	row := place / 4
	column := 2*(place%4) + 1 - row%2
	return point{margin + (float64(column)+0.5)*cell, margin + (float64(row)+0.5)*cell}
}

// pieceOffset keeps a piece clear of its square's number.
func (d Diagram) pieceOffset() point {
	if d.Numbers {
		return point{5, 6}
	}
	return point{}
}

func drawPiece(p *Picture, piece board.Piece, at point, colors palette) {
	if piece == board.Empty {
		return
	}
	side := colors.black
	if piece == board.WhiteMan || piece == board.WhiteKing {
		side = colors.white
	}
	p.shapes = append(p.shapes, disc{at, pieceRadius + 1, side.edge}, disc{at, pieceRadius - 2, side.face})
	if piece == board.BlackMan || piece == board.WhiteMan {
		p.shapes = append(p.shapes, disc{at, 23, side.ring}, disc{at, 21, side.face})
		return
	}
	crown := []point{{-19, 9}, {-23, -13}, {-10, -3}, {0, -20}, {10, -3}, {23, -13}, {19, 9}}
	band := []point{{-19, 12}, {19, 12}, {19, 17}, {-19, 17}}
	p.fill(side.crown, moved(crown, at))
	p.fill(side.crown, moved(band, at))
}

// drawArrow draws a rim first, so that the arrow shows on a piece of either colour.
func (d Diagram) drawArrow(p *Picture, arrow Arrow, colors palette) {
	const rim, halfShaft, headLength, halfHead = 2.5, 6, 36, 19
	points := make([]point, len(arrow))
	for i, s := range arrow {
		points[i] = d.centre(s).plus(d.pieceOffset())
	}
	last := len(points) - 1
	tip, along := points[last], direction(points[last-1], points[last])
	points[last] = tip.plus(along.times(-headLength))
	for _, layer := range []struct {
		grow  float64
		color rgb
	}{{rim, paper}, {0, colors.arrow}} {
		for i := range last {
			side := direction(points[i], points[i+1]).turned().times(halfShaft + layer.grow)
			end := points[i+1].plus(direction(points[i], points[i+1])) // overlaps the head, to leave no seam
			p.fill(layer.color, []point{points[i].plus(side), end.plus(side), end.plus(side.times(-1)), points[i].plus(side.times(-1))})
			p.shapes = append(p.shapes, disc{points[i], halfShaft + layer.grow, layer.color})
		}
		neck, side := points[last].plus(along.times(-layer.grow)), along.turned().times(halfHead+1.7*layer.grow)
		p.fill(layer.color, []point{tip.plus(along.times(2.2 * layer.grow)), neck.plus(side), neck.plus(side.times(-1))})
	}
}

func direction(from, to point) point {
	step := to.plus(from.times(-1))
	return step.times(1 / math.Hypot(step.x, step.y))
}
