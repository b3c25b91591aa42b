package diagram

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// canvas is an image, and where a picture's units fall on it.
type canvas struct {
	image  *image.RGBA
	scale  float64
	origin point
}

// PNG returns the picture as an image that is the given number of pixels wide.
// It fails if the font lacks a letter of the caption.
func (p Picture) PNG(pixels int) ([]byte, error) {
	c := canvas{image: image.NewRGBA(image.Rect(0, 0, pixels, p.heightAt(pixels))), scale: float64(pixels) / p.width}
	draw.Draw(c.image, c.image.Rect, paper.uniform(), image.Point{}, draw.Src)
	if err := (inset{picture: p}).paint(&c); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err := png.Encode(&out, c.image)
	return out.Bytes(), err
}

func (c rgb) uniform() image.Image {
	return image.NewUniform(color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xFF})
}

func (c *canvas) place(p point) point { return p.plus(c.origin).times(c.scale) }

func (i inset) paint(c *canvas) error {
	inner := canvas{c.image, c.scale, c.origin.plus(i.corner)}
	for _, s := range i.picture.shapes {
		if err := s.paint(&inner); err != nil {
			return err
		}
	}
	return nil
}

// paint rasterises only the box around the polygon, or a sheet would cost its whole area for each shape.
func (p polygon) paint(c *canvas) error {
	var box image.Rectangle
	for _, corner := range p.corners {
		at := c.place(corner)
		box = box.Union(image.Rect(int(at.x), int(at.y), int(at.x)+1, int(at.y)+1))
	}
	outline := vector.NewRasterizer(box.Dx(), box.Dy())
	step := outline.MoveTo
	for _, corner := range p.corners {
		at := c.place(corner)
		step(float32(at.x)-float32(box.Min.X), float32(at.y)-float32(box.Min.Y))
		step = outline.LineTo
	}
	outline.ClosePath()
	outline.Draw(c.image, box, p.color.uniform(), image.Point{})
	return nil
}

func (d disc) paint(c *canvas) error {
	const sides = 96 // within a tenth of a pixel of a circle, at the largest size
	corners := make([]point, sides)
	for i := range corners {
		y, x := math.Sincos(2 * math.Pi * float64(i) / sides)
		corners[i] = d.centre.plus(point{x, y}.times(d.radius))
	}
	return polygon{corners, d.color}.paint(c)
}

func (t text) paint(c *canvas) error {
	if err := checkLetters(t.words); err != nil {
		return err
	}
	face := newFace(t.size * c.scale)
	at := c.place(t.at)
	pen := font.Drawer{Dst: c.image, Src: t.color.uniform(), Face: face, Dot: fixed.Point26_6{X: fixed.Int26_6(at.x * 64), Y: fixed.I(int(at.y + 0.5))}}
	if t.centred {
		pen.Dot.X -= pen.MeasureString(t.words) / 2
	}
	pen.DrawString(t.words)
	return nil
}

func checkLetters(words string) error {
	face := newFace(captionSize)
	for _, letter := range words {
		if _, found := face.GlyphAdvance(letter); !found {
			return fmt.Errorf("the font for PNG has no letter %q: write SVG, which uses the viewer's fonts", letter)
		}
	}
	return nil
}
