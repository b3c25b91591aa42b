package diagram

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// Widths in pixels.
const (
	MinPixels     = 100
	MaxPixels     = 2400
	DefaultPixels = 600
)

// Files says where pictures go, and in what form.
type Files struct {
	// Name ends in .svg, .png or .html. Several files are numbered: NAME-01.svg and so on.
	Name   string
	Pixels int  // the width of each diagram
	Sheets bool // gather the diagrams on sheets, as HTML always does
}

// Numbered is a diagram, and its place among the records that were read.
type Numbered struct {
	Diagram
	Number int
}

// page is the diagrams that go into one file.
type page struct {
	name     string
	diagrams []Numbered
}

// Check refuses a name or a size for which no file can be written.
func (f Files) Check() error {
	if !slices.Contains([]string{".svg", ".png", ".html"}, f.ending()) {
		return fmt.Errorf("the name %q must end in .svg or .png, or in .html for sheets to print", f.Name)
	}
	if f.Pixels < MinPixels || f.Pixels > MaxPixels {
		return fmt.Errorf("the size must be from %d to %d pixels, not %d", MinPixels, MaxPixels, f.Pixels)
	}
	if f.ending() == ".html" && f.Pixels != DefaultPixels {
		return errors.New("the size has no effect on .html, whose sheets fit the paper")
	}
	return nil
}

func (f Files) ending() string { return strings.ToLower(filepath.Ext(f.Name)) }

// checkCaption refuses a caption that the files could not show.
func (f Files) checkCaption(caption string) error {
	lines, err := wrapCaption(caption)
	if err != nil || f.ending() != ".png" {
		return err
	}
	return checkLetters(strings.Join(lines, " "))
}

// Write draws the diagrams, and lists each file as it is finished. It claims
// one at a time from files, as a collection may make thousands.
func (f Files) Write(ctx context.Context, diagrams []Numbered, files *guard.Guard, listing io.Writer) error {
	for _, p := range f.pages(diagrams) {
		file, err := files.Claim(p.name)
		if err == nil {
			err = file.Replace(func(w io.Writer) error { return f.draw(ctx, w, p.diagrams) })
		}
		if files.Close(); err != nil {
			return err
		}
		fmt.Fprintln(listing, p.name)
	}
	return nil
}

func (f Files) pages(diagrams []Numbered) (pages []page) {
	if len(diagrams) == 0 {
		return nil
	}
	each, last := 1, diagrams[len(diagrams)-1].Number
	if f.Sheets {
		each, last = sheetSize, (len(diagrams)+sheetSize-1)/sheetSize
	}
	if last == 1 || f.ending() == ".html" {
		return []page{{f.Name, diagrams}}
	}
	ending := filepath.Ext(f.Name)
	for group := range slices.Chunk(diagrams, each) {
		number := group[0].Number
		if f.Sheets {
			number = len(pages) + 1
		}
		pages = append(pages, page{fmt.Sprintf("%s-%0*d%s", strings.TrimSuffix(f.Name, ending), len(strconv.Itoa(last)), number, ending), group})
	}
	return pages
}

// draw holds one sheet at a time. Only HTML has more than one in a file.
func (f Files) draw(ctx context.Context, w io.Writer, diagrams []Numbered) error {
	if f.ending() == ".html" {
		if _, err := io.WriteString(w, printableHead); err != nil {
			return err
		}
	}
	for group := range slices.Chunk(diagrams, sheetSize) {
		contents, err := f.encode(group)
		if err = cmp.Or(ctx.Err(), err); err == nil {
			_, err = w.Write(contents)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f Files) encode(diagrams []Numbered) (_ []byte, err error) {
	pictures := make([]Picture, len(diagrams))
	for i, d := range diagrams {
		if pictures[i], err = d.Picture(); err != nil {
			return nil, err
		}
	}
	if f.ending() == ".html" {
		return sheet(pictures).SVG(sheetColumns * DefaultPixels), nil
	}
	picture := pictures[0]
	if f.Sheets {
		picture = sheet(pictures)
	}
	pixels := f.Pixels * int(picture.width) / width
	if f.ending() == ".png" {
		return picture.PNG(pixels)
	}
	return picture.SVG(pixels), nil
}
