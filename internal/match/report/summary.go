package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/match/record"
)

// Questions says what a summary is to show besides the results.
type Questions struct {
	SPRT      *rating.SPRT // may be nil
	Anchor    Anchor
	ByOpening bool
	JSON      bool
}

// rowFunc adds a row to a table, with tabs between its cells.
type rowFunc func(format string, args ...any)

// Write prints the summary of the results.
func (t *Tally) Write(w io.Writer, asked Questions) error {
	if asked.JSON {
		return json.NewEncoder(w).Encode(t.json(asked))
	}
	_, err := io.WriteString(w, t.text(asked))
	return err
}

func (t *Tally) text(asked Questions) string {
	if t.games == 0 {
		return "No games were finished.\n"
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(format string, args ...any) { fmt.Fprintf(table, format+"\n", args...) }
	if asked.ByOpening {
		t.writeOpenings(row)
	}
	names, duel := t.duel()
	if duel == nil || asked.Anchor.Name != "" {
		list := t.ratingList(asked.Anchor)
		list.write(row)
		if duel == nil {
			t.writeCrossTable(row, list)
			t.writePairings(row)
		}
	}
	if duel != nil {
		writeDuel(row, names, duel)
		if asked.SPRT != nil {
			writeSPRT(row, names[0], duel.pairs, asked.SPRT)
		}
	}
	row("Endings:\t%s", listCounts(t.endings))
	for _, engine := range t.standings() {
		if len(engine.forfeits) > 0 {
			row("Forfeits by %s:\t%s", engine.name, listCounts(engine.forfeits))
		}
	}
	for _, engine := range t.standings() {
		if engine.effort.Moves > 0 {
			row("Time of %s:\t%s", engine.name, describeEffort(engine.effort))
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return text.String()
}

func writeDuel(row rowFunc, names [2]string, s *score) {
	row("%s vs %s: %s in %s (%.1f%%)", names[0], names[1], s.record(), english.Plural(s.games(), "game", ""), 100*s.share())
	row("Elo of %s:\t%s", names[0], s.describeElo())
	if estimate := s.pairs.Estimate(); isFinite(estimate.Normalised.Value) {
		row("Normalised Elo:\t%+.1f ± %.1f", estimate.Normalised.Value, estimate.Normalised.Margin)
		row("Superiority:\t%.1f%% likely", 100*estimate.Superiority)
	}
	row("Pairs:\t%v with 0, ½, 1, 1½ and 2 points", s.pairs)
}

func writeSPRT(row rowFunc, name string, pairs rating.Pairs, sprt *rating.SPRT) {
	lower, upper := sprt.Bounds()
	verdict := "undecided"
	switch sprt.Verdict(pairs) {
	case rating.AcceptH0:
		verdict = fmt.Sprintf("H0 accepted, %s failed", name)
	case rating.AcceptH1:
		verdict = fmt.Sprintf("H1 accepted, %s passed", name)
	}
	row("SPRT:\t%s; LLR %.2f (%.2f, %.2f) for %g against %g %s Elo", verdict, sprt.LLR(pairs), lower, upper, sprt.Elo1, sprt.Elo0, modelName(sprt))
	if needed := sprt.GamesNeeded(pairs); needed > 0 {
		row("Still needed:\tabout %s, if the results go on as they are", english.Plural(roughly(needed), "game", ""))
	}
}

// roughly keeps two figures of a positive number.
func roughly(number float64) int {
	unit := math.Pow10(max(int(math.Log10(number))-1, 0))
	return int(math.Round(number/unit) * unit)
}

func modelName(sprt *rating.SPRT) string {
	if sprt.Normalised {
		return "normalised"
	}
	return "logistic"
}

func (t *Tally) writePairings(row rowFunc) {
	row("Pairing\tResults\tElo of the first")
	for _, names := range t.pairingNames() {
		row("%s vs %s\t%s\t%s", names[0], names[1], t.pairings[names].record(), t.pairings[names].describeElo())
	}
	row("")
}

// Progress describes a running match, to follow the count of its games: the
// leader, and the test if there is one. A brief one fits beside a bar.
func (t *Tally) Progress(sprt *rating.SPRT, brief bool) (text string) {
	if t.games > 0 {
		first := t.standings()[0]
		if text = first.briefElo(); sprt == nil || !brief {
			text = " " + first.name + " " + first.record() + text
		}
	}
	if sprt != nil {
		text += ", " + t.testProgress(sprt)
	}
	return text
}

func (s *score) briefElo() string {
	if estimate := s.pairs.Estimate().Elo; isFinite(estimate.Margin) && estimate.Margin > 0 {
		return fmt.Sprintf(", Elo %+.0f ± %.0f", estimate.Value, estimate.Margin)
	}
	return ""
}

// testProgress returns where a duel's ratio stands between its bounds, and how far that is from the end.
func (t *Tally) testProgress(sprt *rating.SPRT) string {
	var pairs rating.Pairs
	if _, duel := t.duel(); duel != nil {
		pairs = duel.pairs
	}
	lower, upper := sprt.Bounds()
	text := fmt.Sprintf("LLR %.2f (%.2f, %.2f)", sprt.LLR(pairs), lower, upper)
	if needed := sprt.GamesNeeded(pairs); needed > 0 {
		text += fmt.Sprintf(", about %d games to go", roughly(needed))
	}
	return text
}

func (s *score) record() string { return fmt.Sprintf("+%d -%d =%d", s.wins, s.losses, s.draws) }

func (s *score) describeElo() string {
	switch estimate := s.pairs.Estimate().Elo; {
	case s.pairs.Count() == 0:
		return "unknown: no pair of games is complete"
	case estimate.Value == math.Inf(1):
		return "too high to measure: it won every pair outright"
	case estimate.Value == math.Inf(-1):
		return "too low to measure: it lost every pair outright"
	case !isFinite(estimate.Margin):
		return fmt.Sprintf("%+.1f, from too few pairs for a margin", estimate.Value)
	case estimate.Margin == 0:
		return fmt.Sprintf("%+.1f, with no margin: every pair scored the same", estimate.Value)
	default:
		return fmt.Sprintf("%+.1f ± %.1f (95%%)", estimate.Value, estimate.Margin)
	}
}

func millisecondsPerMove(e record.Effort) float64 {
	return float64(e.Time) / float64(time.Millisecond) / float64(e.Moves)
}

func nodesPerSecond(e record.Effort) float64 { return float64(e.Nodes) / e.Time.Seconds() }

func describeEffort(e record.Effort) string {
	text := fmt.Sprintf("%.2f ms per move over %s", millisecondsPerMove(e), english.Plural(e.Moves, "move", ""))
	if e.Nodes > 0 && e.Time > 0 {
		text += fmt.Sprintf(", %.2f million nodes a second", nodesPerSecond(e)/1e6)
	}
	return text
}

// listCounts puts the commonest first.
func listCounts[Name ~string](counts map[Name]int) string {
	var items []string
	for _, name := range slices.SortedFunc(maps.Keys(counts), func(a, b Name) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	}) {
		items = append(items, fmt.Sprintf("%s %d", name, counts[name]))
	}
	return strings.Join(items, ", ")
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
