package report

import (
	"encoding/json"
	"math"

	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/match/record"
)

// figure is rounded in JSON, and null when the results do not determine it.
type figure float64

func (f figure) MarshalJSON() ([]byte, error) {
	if !isFinite(float64(f)) {
		return []byte("null"), nil
	}
	return json.Marshal(math.Round(float64(f)*1e4) / 1e4)
}

type scoreJSON struct {
	Wins        int          `json:"wins"`
	Losses      int          `json:"losses"`
	Draws       int          `json:"draws"`
	Pairs       rating.Pairs `json:"pairs"`
	Elo         figure       `json:"elo"`
	EloMargin   figure       `json:"elo_margin"`
	NElo        figure       `json:"nelo"`
	NEloMargin  figure       `json:"nelo_margin"`
	Superiority figure       `json:"los"`
}

func (s *score) json() *scoreJSON {
	e := s.pairs.Estimate()
	return &scoreJSON{
		s.wins, s.losses, s.draws, s.pairs, figure(e.Elo.Value), figure(e.Elo.Margin),
		figure(e.Normalised.Value), figure(e.Normalised.Margin), figure(e.Superiority),
	}
}

type pairingJSON struct {
	First  string `json:"first,omitempty"`
	Second string `json:"second,omitempty"`
	*scoreJSON
}

type engineJSON struct {
	Name string `json:"name"`
	*scoreJSON
	Rating       figure                `json:"rating"`
	RatingMargin figure                `json:"rating_margin"`
	Unrated      string                `json:"unrated,omitempty"`
	Moves        int                   `json:"moves"`
	MsPerMove    figure                `json:"ms_per_move"`
	NPS          figure                `json:"nps"`
	Forfeits     map[record.Ending]int `json:"forfeits"`
}

type sprtJSON struct {
	Verdict     rating.Verdict `json:"verdict"`
	LLR         figure         `json:"llr"`
	Lower       figure         `json:"lower"`
	Upper       figure         `json:"upper"`
	Elo0        float64        `json:"elo0"`
	Elo1        float64        `json:"elo1"`
	Model       string         `json:"model"`
	GamesNeeded figure         `json:"games_needed"`
}

type summaryJSON struct {
	Games int `json:"games"`
	pairingJSON
	SPRT     *sprtJSON             `json:"sprt,omitempty"`
	Endings  map[record.Ending]int `json:"endings"`
	Engines  []engineJSON          `json:"engines"`
	Pairings []pairingJSON         `json:"pairings,omitempty"`
	Openings []*openingScore       `json:"openings,omitempty"`
}

func (t *Tally) json(asked Questions) summaryJSON {
	summary := summaryJSON{Games: t.games, Endings: t.endings, Engines: []engineJSON{}}
	for _, e := range t.ratingList(asked.Anchor).rows {
		summary.Engines = append(summary.Engines, engineJSON{
			e.name, e.json(), figure(e.Value), figure(e.Margin), whyUnrated(e.Placing),
			e.effort.Moves, figure(millisecondsPerMove(e.effort)), figure(math.Round(nodesPerSecond(e.effort))), e.forfeits,
		})
	}
	if asked.ByOpening {
		summary.Openings = t.openingScores()
	}
	names, duel := t.duel()
	if duel == nil {
		for _, names := range t.pairingNames() {
			summary.Pairings = append(summary.Pairings, pairingJSON{names[0], names[1], t.pairings[names].json()})
		}
		return summary
	}
	summary.pairingJSON = pairingJSON{names[0], names[1], duel.json()}
	if sprt := asked.SPRT; sprt != nil {
		lower, upper := sprt.Bounds()
		summary.SPRT = &sprtJSON{
			sprt.Verdict(duel.pairs), figure(sprt.LLR(duel.pairs)), figure(lower), figure(upper),
			sprt.Elo0, sprt.Elo1, modelName(sprt), figure(sprt.GamesNeeded(duel.pairs)),
		}
	}
	return summary
}
