package diagram

import (
	"context"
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
	return nil
}

func (f Files) ending() string { return strings.ToLower(filepath.Ext(f.Name)) }

// Write draws the diagrams, and lists each file as it is finished. No file replaces one of the inputs.
func (f Files) Write(ctx context.Context, diagrams []Numbered, inputs []string, listing io.Writer) error {
	for _, p := range f.pages(diagrams) {
		if err := ctx.Err(); err != nil {
			return err
		}
		contents, err := f.encode(p.diagrams)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		if err := save(p.name, contents, inputs); err != nil {
			return err
		}
		fmt.Fprintln(listing, p.name)
	}
	return nil
}

// save holds one file at a time, as a collection may make thousands.
func save(name string, contents []byte, inputs []string) error {
	var files guard.Guard
	defer files.Close()
	files.Reads(inputs...)
	file, err := files.Claim(name)
	if err != nil {
		return err
	}
	return file.ReplaceBytes(contents)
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

func (f Files) encode(diagrams []Numbered) ([]byte, error) {
	pictures := make([]Picture, len(diagrams))
	for i, d := range diagrams {
		var err error
		if pictures[i], err = d.Picture(); err != nil {
			return nil, err
		}
	}
	if f.ending() == ".html" {
		return printablePage(pictures), nil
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
