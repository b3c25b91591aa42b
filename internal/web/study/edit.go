package study

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

var (
	editableTags = [...]string{"Event", "Site", "Date", "Black", "White", "Result"}
	errStale     = reply.Errorf(http.StatusConflict, "the study was changed in another window")
)

// edit is one change to a study.
type edit struct {
	Version *int              `json:"version"` // the one that its author saw
	Action  string            `json:"action"`
	At      string            `json:"at"`
	Text    string            `json:"text"`
	Tags    map[string]string `json:"tags"`
}

func (s *Service) edit(w http.ResponseWriter, r *http.Request) error {
	var e edit
	if err := reply.ReadJSON(w, r, maxRequestBytes, &e); err != nil {
		return err
	}
	if e.Version == nil {
		return reply.Malformedf("version is missing")
	}
	var at string
	changed, err := s.studies.change(r, func(found *study) error {
		if found.Version != *e.Version {
			return errStale
		}
		place, err := e.apply(found)
		at = place.String()
		return err
	})
	if err != nil {
		return err
	}
	answer := changed.view()
	answer.At = at
	reply.JSON(w, http.StatusOK, answer)
	return nil
}

// apply changes a study, and returns the place to which the change leads.
func (e edit) apply(s *study) (tree.Place, error) {
	game := s.game
	place, err := tree.Find(game, cmp.Or(e.At, "0"))
	if err != nil {
		return place, err
	}
	if (e.Action == "play" || e.Action == "tags") && (game.Result() == pdn.NoResult || len(game.Main.Plies) == 0) {
		s.Typed = true
	}
	switch e.Action {
	case "play":
		return s.play(place, e.Text)
	case "promote":
		return place.Promote()
	case "delete":
		return place.Delete()
	case "mark":
		return place, place.SetMark(e.Text)
	case "comment":
		place.SetComment(e.Text)
		return place, nil
	case "introduce":
		return place, place.SetIntroduction(e.Text)
	case "tags":
		return place, setTags(game, e.Tags)
	case "replace":
		return tree.Start(game), replace(game, e.Text)
	}
	return place, reply.Malformedf("there is no action %q", excerpt.Of(e.Action))
}

func (s *study) play(place tree.Place, text string) (tree.Place, error) {
	played := place.Played()
	before := played.Plies()
	if err := pdn.PlayMoves(played, text); err != nil {
		return place, err
	}
	moves := played.Moves()
	if len(moves) == before {
		return place, errors.New("there is no move to play: write one as in 11-15")
	}
	// What is tried after a game's end was not played in it. PDN can say so only by repeating the last move.
	if place.EndsGame() && s.cameFinished() {
		place = place.Instead(moves[before-1])
	}
	for _, m := range moves[before:] {
		place = place.Play(m)
	}
	return place, nil
}

// cameFinished reports whether the study is a game that was loaded or played to its result.
func (s *study) cameFinished() bool {
	_, isProblem := tree.ProblemOf(s.game)
	return s.game.Result() != pdn.NoResult && !s.Typed && !isProblem
}

func setTags(game *pdn.Game, tags map[string]string) error {
	for name := range tags {
		if !slices.Contains(editableTags[:], name) {
			return fmt.Errorf("the tags to set are %s, not %q", strings.Join(editableTags[:], ", "), excerpt.Of(name))
		}
	}
	for _, name := range editableTags {
		if value, given := tags[name]; given && value != game.Tag(name) {
			game.SetTag(name, strings.TrimSpace(value))
		}
	}
	return nil
}

func replace(game *pdn.Game, text string) error {
	other, err := readOne(text)
	if err == nil {
		*game = *other
	}
	return err
}
