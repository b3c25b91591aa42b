package report

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Anchor fixes the rating of one engine. With no name, the ratings average 0.
type Anchor struct {
	Name string
	Elo  float64
}

// Set reads "NAME=ELO".
func (a *Anchor) Set(text string) error {
	const farthest = 100_000
	equals := strings.LastIndex(text, "=")
	elo, err := strconv.ParseFloat(strings.TrimSpace(text[equals+1:]), 64)
	name := strings.TrimSpace(text[:max(equals, 0)])
	switch {
	case name == "" || err != nil || !(math.Abs(elo) <= farthest):
		return errors.New("it must be NAME=ELO, such as old=2000")
	case a.Name != "":
		return errors.New("a list has only one anchor")
	}
	*a = Anchor{name, elo}
	return nil
}

// Check refuses an anchor that is none of the engines named.
func (a Anchor) Check(names []string) error {
	if a.Name == "" || slices.Contains(names, a.Name) {
		return nil
	}
	const mostShown = 20
	return cli.Usagef("--anchor: no engine is named %q, only %q", excerpt.Of(a.Name), names[:min(len(names), mostShown)])
}

func (t *Tally) names() (names []string) {
	for _, engine := range t.standings() {
		names = append(names, engine.name)
	}
	return names
}

// ratingList holds the engines: a duel's in their own order, others best first.
type ratingList struct {
	rows   []ratedEngine
	anchor Anchor
}

type ratedEngine struct {
	*standing
	rating.Rating
}

func (t *Tally) ratingList(anchor Anchor) ratingList {
	engines, places := t.standings(), map[string]int{}
	for i, engine := range engines {
		places[engine.name] = i
	}
	var list ratingList
	var fixed *rating.Anchor
	if place, hasPlayed := places[anchor.Name]; hasPlayed {
		list.anchor, fixed = anchor, &rating.Anchor{Player: place, Elo: anchor.Elo}
	}
	for i, rated := range rating.List(len(engines), t.meetings(places), fixed) {
		list.rows = append(list.rows, ratedEngine{engines[i], rated})
	}
	if !t.isDuel() {
		order := []rating.Placing{rating.WonAll, rating.Above, rating.Rated, rating.TooMany, rating.Below, rating.Apart, rating.LostAll}
		slices.SortStableFunc(list.rows, func(a, b ratedEngine) int {
			return cmp.Or(slices.Index(order, a.Placing)-slices.Index(order, b.Placing), cmp.Compare(b.Value, a.Value))
		})
	}
	return list
}

func (t *Tally) meetings(places map[string]int) (meetings []rating.Meeting) {
	singles := t.singles()
	for _, names := range t.pairingNames() {
		meetings = append(meetings, rating.Meeting{Players: [2]int{places[names[0]], places[names[1]]}, Pairs: t.pairings[names].pairs, Singles: singles[names]})
	}
	return meetings
}

// singles counts the games of other programs that have no partner, and may never
// get one. A duel that has pairs goes by those alone, as its Elo does.
func (t *Tally) singles() map[[2]string][3]int {
	if _, duel := t.duel(); duel != nil && duel.pairs.Count() > 0 {
		return nil
	}
	singles := map[[2]string][3]int{}
	for key, result := range t.unpaired {
		if key.Match != (record.Identity{}) {
			continue
		}
		names, first := result.Names, board.Black
		if t.pairings[names] == nil {
			names, first = [2]string{names[1], names[0]}, board.White
		}
		counts := singles[names]
		counts[result.HalfPoints(first)]++
		singles[names] = counts
	}
	return singles
}

func whyUnrated(placing rating.Placing) string {
	return map[rating.Placing]string{
		rating.WonAll:  "too high to measure: it won every game",
		rating.LostAll: "too low to measure: it lost every game",
		rating.Above:   "too high to measure: no rated engine took a point from its group",
		rating.Below:   "too low to measure: its group took no point from a rated engine",
		rating.Apart:   "unknown: no chain of results links it to a rated engine",
		rating.TooMany: fmt.Sprintf("unknown: a list rates at most %d engines", rating.MaxRated),
	}[placing]
}

func (l ratingList) write(row rowFunc) {
	origin := "the average is 0"
	if l.anchor.Name != "" {
		origin = "against " + l.anchor.Name
	}
	row("Engine\tGames\tScore\tResults\tRating (95%%; %s)", origin)
	for _, engine := range l.rows {
		row("%s\t%d\t%.1f%%\t%s\t%s", engine.name, engine.games(), 100*engine.share(), engine.record(), l.describe(engine))
	}
	row("")
}

func (l ratingList) describe(engine ratedEngine) string {
	// Adding zero takes the sign off a figure that was rounded up to it.
	elo := math.Round(engine.Value*10)/10 + 0
	text := fmt.Sprintf("%+7.1f", elo)
	if l.anchor.Elo != 0 {
		text = fmt.Sprintf("%7.1f", elo)
	}
	switch {
	case engine.Placing != rating.Rated:
		return whyUnrated(engine.Placing)
	case engine.name == l.anchor.Name:
		return text + ", the anchor"
	case !isFinite(engine.Margin):
		return text + ", from results too few or too alike for a margin"
	}
	return fmt.Sprintf("%s ± %.1f", text, engine.Margin)
}

// writeCrossTable gives each row's points against each column, out of their games.
func (t *Tally) writeCrossTable(row rowFunc, list ratingList) {
	const widest = 30
	if len(list.rows) > widest {
		return
	}
	cells := []string{"Cross table"}
	for i := range list.rows {
		cells = append(cells, strconv.Itoa(i+1))
	}
	row("%s", strings.Join(cells, "\t"))
	for i, engine := range list.rows {
		cells = []string{fmt.Sprint(i+1, " ", engine.name)}
		for _, opponent := range list.rows {
			cells = append(cells, t.pointsAgainst(engine.name, opponent.name))
		}
		row("%s", strings.Join(cells, "\t"))
	}
	row("")
}

func (t *Tally) pointsAgainst(name, opponent string) string {
	if s := t.pairings[[2]string{name, opponent}]; s != nil {
		return fmt.Sprintf("%.10g/%d", float64(s.wins)+float64(s.draws)/2, s.games())
	}
	if s := t.pairings[[2]string{opponent, name}]; s != nil {
		return fmt.Sprintf("%.10g/%d", float64(s.losses)+float64(s.draws)/2, s.games())
	}
	return "-"
}
