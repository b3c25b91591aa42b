package study

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"strings"
	"unicode"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// view is a study as the routes answer with it.
type view struct {
	ID      string `json:"id"`
	Version int    `json:"version"`
	Token   string `json:"token,omitempty"` // only for its maker, once
	Yours   bool   `json:"yours,omitempty"` // in answer to a GET
	At      string `json:"at,omitempty"`    // the place to which an edit leads
	tree.View
	Solver string            `json:"solver,omitempty"` // of a problem
	Tags   map[string]string `json:"tags"`
	PDN    string            `json:"pdn"`
}

func (s *study) view() view {
	v := view{ID: s.id, Version: s.Version, View: tree.Offer(s.game), Tags: map[string]string{}, PDN: s.PDN}
	if problem, ok := tree.ProblemOf(s.game); ok {
		v.Solver = strings.ToLower(problem.Solver.String())
	}
	for _, name := range editableTags {
		v.Tags[name] = s.game.Tag(name)
	}
	return v
}

// source is what a new study is made from. With none of it, the board is empty of moves.
type source struct {
	PDN        string `json:"pdn"`
	Game       string `json:"game"`
	Collection string `json:"collection"`
	Number     int    `json:"number"`
}

func (s *Service) create(w http.ResponseWriter, r *http.Request) error {
	var from source
	if err := reply.ReadJSON(w, r, maxRequestBytes, &from); err != nil {
		return err
	}
	game, err := s.read(r, from)
	if err != nil {
		return err
	}
	added, token, err := s.studies.add(r, game)
	if err == nil {
		err = s.config.Lists.Add(r, added.id)
	}
	if err != nil {
		return err
	}
	answer := added.view()
	answer.Token = token
	reply.JSON(w, http.StatusCreated, answer)
	return nil
}

func (s *Service) read(r *http.Request, from source) (*pdn.Game, error) {
	switch from {
	case source{}:
		return &pdn.Game{Start: board.Start()}, nil
	case source{PDN: from.PDN}:
		return readOne(from.PDN)
	case source{Game: from.Game}:
		return s.config.Game(r, from.Game)
	case source{Collection: from.Collection, Number: from.Number}:
		games, err := s.shelf.find(from.Collection)
		if err != nil {
			return nil, err
		}
		return games.open(from.Number)
	}
	return nil, reply.Malformedf("give one of pdn, game, or collection with number")
}

func (s *Service) show(w http.ResponseWriter, r *http.Request) error {
	found, err := s.studies.get(r.PathValue("id"))
	if err == nil {
		answer := found.view()
		answer.Yours = s.studies.checkOwner(r, found) == nil
		reply.JSON(w, http.StatusOK, answer)
	}
	return err
}

func (s *Service) save(w http.ResponseWriter, r *http.Request) error {
	found, err := s.studies.get(r.PathValue("id"))
	if err != nil {
		return err
	}
	if r.URL.Query().Has("flat") {
		found.game.Flatten()
		found.PDN = found.game.String()
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": fileName(found.game)}))
	_, _ = io.WriteString(w, found.PDN) // a client that has left cannot be told
	return nil
}

// fileName makes a name of the words of a game's title.
func fileName(game *pdn.Game) string {
	const longest = 60
	words := strings.FieldsFunc(tree.HeadingOf(game).Title, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	name := []rune(cmp.Or(strings.Join(words, "-"), "study"))
	return string(name[:min(len(name), longest)]) + ".pdn"
}

func (s *Service) analyse(w http.ResponseWriter, r *http.Request) error {
	played, err := s.playedTo(r)
	if err != nil {
		return err
	}
	return s.config.Stream(w, r, played)
}

// playedTo returns the moves that lead to the place that a request names.
func (s *Service) playedTo(r *http.Request) (*board.Game, error) {
	found, err := s.studies.get(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	place, err := tree.Find(found.game, cmp.Or(r.URL.Query().Get("at"), "0"))
	if err != nil {
		return nil, err
	}
	return place.Played(), nil
}
