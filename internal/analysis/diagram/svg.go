package diagram

import (
	"bytes"
	"encoding/xml"
	"fmt"
)

// SVG returns the picture as a document that is the given number of pixels wide.
func (p Picture) SVG(pixels int) []byte {
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %g %g" role="img" font-family="Go,Helvetica,Arial,sans-serif">`+"\n",
		pixels, p.heightAt(pixels), p.width, p.height)
	svg = fmt.Appendf(svg, "<title>%s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n", escaped(p.title), paper)
	return append(p.appendShapes(svg), "</svg>\n"...)
}

func (p Picture) heightAt(pixels int) int { return int(p.height*float64(pixels)/p.width + 0.5) }

func (p Picture) appendShapes(svg []byte) []byte {
	for _, s := range p.shapes {
		svg = append(s.appendSVG(svg), '\n')
	}
	return svg
}

func (p polygon) appendSVG(svg []byte) []byte {
	svg = fmt.Appendf(svg, `<polygon fill="#%06x" points="`, p.color)
	for _, corner := range p.corners {
		svg = fmt.Appendf(svg, "%.5g,%.5g ", corner.x, corner.y)
	}
	return append(svg[:len(svg)-1], `"/>`...)
}

func (d disc) appendSVG(svg []byte) []byte {
	return fmt.Appendf(svg, `<circle fill="#%06x" cx="%.5g" cy="%.5g" r="%g"/>`, d.color, d.centre.x, d.centre.y, d.radius)
}

func (t text) appendSVG(svg []byte) []byte {
	anchor := ""
	if t.centred {
		anchor = ` text-anchor="middle"`
	}
	return fmt.Appendf(svg, `<text fill="#%06x" x="%g" y="%g" font-size="%g"%s>%s</text>`, t.color, t.at.x, t.at.y, t.size, anchor, escaped(t.words))
}

func (i inset) appendSVG(svg []byte) []byte {
	svg = fmt.Appendf(svg, "<g transform=\"translate(%g %g)\">\n<title>%s</title>\n", i.corner.x, i.corner.y, escaped(i.picture.title))
	return append(i.picture.appendShapes(svg), "</g>"...)
}

func escaped(words string) []byte {
	var out bytes.Buffer
	_ = xml.EscapeText(&out, []byte(words)) // a buffer takes anything
	return out.Bytes()
}

// printableHead begins HTML that prints the SVG after it as sheets, on paper of any size.
const printableHead = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Checkers diagrams</title>
<style>
@page { margin: 12mm }
body { margin: 0 }
svg { display: block; width: 100%; max-width: 60rem; height: auto; margin: auto }
@media print { svg { max-height: 100vh } svg + svg { break-before: page } }
</style>
`
