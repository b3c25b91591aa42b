package study

import (
	"net/http"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const (
	pageLength    = 50
	maxQueryBytes = 200
)

// gameList is one page of the records that a search finds.
type gameList struct {
	ID      string    `json:"id"`
	Games   int       `json:"games"`
	Matches int       `json:"matches"`
	List    []listing `json:"list"`
}

func (s *Service) upload(w http.ResponseWriter, r *http.Request) error {
	var encoding textfile.Encoding
	if name := r.URL.Query().Get("encoding"); name != "" {
		if err := encoding.Set(name); err != nil {
			return reply.Malformedf("%v", err)
		}
	}
	content, err := reply.ReadBody(w, r, maxFileBytes)
	if err != nil {
		return err
	}
	file, err := s.shelf.find(fileID(content, encoding))
	if err != nil {
		if err := s.config.Limits.Load(r, len(content)); err != nil {
			return err
		}
		if file, err = s.shelf.read(r.Context(), content, encoding); err != nil {
			return err
		}
	}
	return answerWithList(w, r, http.StatusCreated, file)
}

func (s *Service) list(w http.ResponseWriter, r *http.Request) error {
	file, err := s.shelf.find(r.PathValue("id"))
	if err != nil {
		return err
	}
	return answerWithList(w, r, http.StatusOK, file)
}

func answerWithList(w http.ResponseWriter, r *http.Request, status int, file *gameFile) error {
	query := r.URL.Query().Get("search")
	if len(query) > maxQueryBytes {
		return reply.Malformedf("a search has at most %d bytes", maxQueryBytes)
	}
	found := file.search(query)
	page, err := pageOf(r, found)
	if err == nil {
		reply.JSON(w, status, gameList{file.id, len(file.entries), len(found), page})
	}
	return err
}

func (s *Service) explore(w http.ResponseWriter, r *http.Request) error {
	file, err := s.shelf.find(r.PathValue("id"))
	if err != nil {
		return err
	}
	position, err := board.ParseFEN(r.URL.Query().Get("fen"))
	if err != nil {
		return err
	}
	summary, visits := file.explore(position)
	page, err := pageOf(r, visits)
	if err == nil {
		reply.JSON(w, http.StatusOK, struct {
			collection.Summary
			List []visit `json:"list"`
		}{summary, page})
	}
	return err
}

// pageOf returns the items after those that a request skips. It is never nil, so JSON has a list.
func pageOf[T any](r *http.Request, items []T) ([]T, error) {
	skip, err := reply.QueryNumber(r, "skip", 0)
	rest := items[min(max(skip, 0), len(items)):]
	return append([]T{}, rest[:min(len(rest), pageLength)]...), err
}
