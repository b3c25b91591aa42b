package study

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/diagram"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const maxArrows = 32

// checkPosition answers with a FEN as Kelso writes it, or with the reason why it is no position.
func checkPosition(w http.ResponseWriter, r *http.Request) error {
	position, err := board.ParseFEN(r.URL.Query().Get("fen"))
	if err == nil {
		reply.JSON(w, http.StatusOK, map[string]board.Position{"fen": position})
	}
	return err
}

func drawDiagram(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	wanted, err := readDiagram(query)
	if err != nil {
		return err
	}
	picture, err := wanted.Picture()
	if err != nil {
		return err
	}
	var image []byte
	switch format := cmp.Or(query.Get("format"), "svg"); format {
	case "svg":
		w.Header().Set("Content-Type", "image/svg+xml")
		image = picture.SVG(diagram.DefaultPixels)
	case "png":
		if image, err = picture.PNG(diagram.DefaultPixels); err != nil {
			return err
		}
		w.Header().Set("Content-Type", "image/png")
	default:
		return reply.Malformedf("format is svg or png, not %q", excerpt.Of(format))
	}
	_, _ = w.Write(image) // a client that has left cannot be told
	return nil
}

func readDiagram(query url.Values) (d diagram.Diagram, err error) {
	d = diagram.Diagram{Numbers: query.Has("numbers"), Print: query.Has("print"), Caption: query.Get("caption")}
	if d.Position, err = board.ParseFEN(query.Get("fen")); err != nil {
		return d, err
	}
	switch bottom := query.Get("bottom"); bottom {
	case "white":
		d.Bottom = board.White
	case "black", "":
	default:
		return d, reply.Malformedf("bottom is black or white, not %q", excerpt.Of(bottom))
	}
	if len(query["arrow"]) > maxArrows {
		return d, reply.Malformedf("a diagram has at most %d arrows", maxArrows)
	}
	for _, text := range query["arrow"] {
		arrow, err := diagram.ParseArrow(text)
		if err != nil {
			return d, err
		}
		d.Arrows = append(d.Arrows, arrow)
	}
	return d, nil
}
