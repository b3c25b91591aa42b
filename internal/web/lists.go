package web

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/owner"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/store"
	"github.com/kelso-checkers/kelso/internal/web/study"
)

// A file of all a person's records holds an ID of each in memory, and is sent in parts.
const idBytes, partBytes = 64, 32 << 10

var errNotListed = reply.Errorf(http.StatusForbidden, "that is not in your list, so you cannot remove it")

// registerLists adds the routes of a person's own games and studies.
func (s *site) registerLists(mux *http.ServeMux) {
	for pattern, handle := range map[string]route{
		"GET /api/games":           s.listGames,
		"GET /api/studies":         answerList(s.ownStudies),
		"DELETE /api/games/{id}":   s.removeGame,
		"DELETE /api/studies/{id}": s.removeStudy,
		"GET /api/mine/pdn":        s.saveAll,
		"POST /api/mine/import":    s.takeIn,
		"POST /api/mine/link":      s.makeLink,
		"POST /api/mine/follow":    s.followLink,
		"GET /start/{key}":         s.welcomeStarter,
	} {
		mux.Handle(pattern, handle)
	}
}

func (s *site) listGames(w http.ResponseWriter, r *http.Request) error {
	if r.URL.Query().Has("ids") {
		return s.summarise(w, r)
	}
	return answerList(s.ownGames)(w, r)
}

func answerList[T any](list func(*http.Request) ([]T, error)) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		most, err := reply.QueryNumber(r, "limit", math.MaxInt)
		if err != nil {
			return err
		}
		if most < 0 {
			return reply.Malformedf("limit must be zero or more, not %d", most)
		}
		items, err := list(r)
		if err == nil {
			reply.JSON(w, http.StatusOK, items[:min(most, len(items))])
		}
		return err
	}
}

// eachEntry calls use with the entries of a request's sender, or for the starter with all of a bucket.
func (s *site) eachEntry(r *http.Request, kind owner.Kind, bucket string, use func(owner.Entry) error) error {
	who, err := s.ownerOf(r)
	if err != nil {
		return err
	}
	things, err := s.lists.IDs(who, kind)
	if s.seesAll(who) {
		things, err = s.data.Keys(bucket, "")
	}
	if err != nil {
		return err
	}
	for _, thing := range things {
		entry, _, err := s.lists.Find(who, kind, thing)
		if err = errors.Join(err, r.Context().Err()); err == nil && !entry.Hidden {
			err = use(entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unreadable stands in a list for a record that does not open, so that it cannot hide the rest.
const unreadable = "Unreadable"

func (s *site) ownGames(r *http.Request) ([]club.Summary, error) {
	games := []club.Summary{}
	err := s.eachEntry(r, owner.Game, club.Bucket, func(entry owner.Entry) error {
		switch game, err := s.club.Summary(entry.ID, club.Client{SeatKeys: entry.Seats}); {
		case err == nil:
			games = append(games, game)
		case errors.Is(err, store.ErrDamaged):
			games = append(games, club.Summary{ID: entry.ID, Title: unreadable})
		case !errors.Is(err, club.ErrNoGame):
			return err
		}
		return nil
	})
	slices.SortFunc(games, club.Summary.Compare)
	return games, err
}

func (s *site) ownStudies(r *http.Request) ([]study.Summary, error) {
	studies := []study.Summary{}
	err := s.eachEntry(r, owner.Study, studyBucket, func(entry owner.Entry) error {
		found, err := s.study.Summary(entry.ID)
		if errors.Is(err, study.ErrNoStudy) || found.Version == 1 && (entry.Draft || found.Blank && !entry.Made) {
			return nil
		}
		if err != nil {
			found = study.Summary{ID: entry.ID, Title: unreadable}
		}
		if found.Changed.IsZero() {
			found.Changed = entry.Time
		}
		studies = append(studies, found)
		return nil
	})
	slices.SortStableFunc(studies, func(a, b study.Summary) int { return b.Changed.Compare(a.Changed) })
	return studies, err
}

func (s *site) removeGame(w http.ResponseWriter, r *http.Request) error {
	id := r.PathValue("id")
	who, entry, listed, err := s.entryOf(r, owner.Game, id)
	if err != nil {
		return err
	}
	client := s.clients.of(r)
	client.SeatKeys, listed = entry.Seats, listed || s.seesAll(who)
	err = s.club.With(id, func(g *club.Game) error {
		if !listed && g.Summary(client).Seat == "" {
			return errNotListed
		}
		return g.Remove(client, entry.Made, entry.Removal(who))
	})
	if listed && errors.Is(err, store.ErrDamaged) {
		err = s.data.Put(entry.Removal(who))
	}
	return done(w, err)
}

func (s *site) removeStudy(w http.ResponseWriter, r *http.Request) error {
	who, entry, _, err := s.entryOf(r, owner.Study, r.PathValue("id"))
	if err != nil {
		return err
	}
	if err := s.study.Delete(r); err != nil && (entry.Made || !s.seesAll(who)) {
		return err
	}
	return done(w, s.data.Put(entry.Removal(who)))
}

// saveAll answers with the sender's games and then their studies, the oldest of each first.
func (s *site) saveAll(w http.ResponseWriter, r *http.Request) error {
	games, studies, err := s.oldestFirst(r)
	if err != nil {
		return err
	}
	limit.Keep(r, idBytes*(len(games)+len(studies)))
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="kelso.pdn"`)
	var part bytes.Buffer
	send := func() error {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(reply.Patience))
		_, err := part.WriteTo(w)
		return err
	}
	add := func(ids []string, read func(string) (string, error)) {
		for _, id := range ids {
			text, err := read(id)
			if err != nil {
				text = missingRecord(id, err)
			}
			// Each part waits for a turn of its own, or a client could have many files made at once.
			if part.WriteString(text); part.Len() >= partBytes && limit.Aside(r, send) != nil {
				panic(http.ErrAbortHandler) // a file that is cut short must not pass for whole
			}
		}
	}
	add(games, s.club.PDN)
	add(studies, s.study.PDN)
	_ = send() // only a client that has left misses it
	return nil
}

func (s *site) oldestFirst(r *http.Request) (gameIDs, studyIDs []string, err error) {
	games, gamesErr := s.ownGames(r)
	slices.SortStableFunc(games, func(a, b club.Summary) int { return a.Created.Compare(b.Created) })
	for _, game := range games {
		gameIDs = append(gameIDs, game.ID)
	}
	studies, studiesErr := s.ownStudies(r)
	for _, found := range slices.Backward(studies) {
		studyIDs = append(studyIDs, found.ID)
	}
	return gameIDs, studyIDs, errors.Join(gamesErr, studiesErr)
}

func missingRecord(id string, cause error) string {
	record := pdn.Game{Start: board.Start()}
	record.SetTag("Event", fmt.Sprintf("%s is left out: %v", id, cause))
	return record.String()
}
