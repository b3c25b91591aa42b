package report

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/match/record"
)

// fits reports whether two records may be of one engine: they agree in what both know.
func fits(e, other record.Entrant) bool {
	return (e.Limit == "" || other.Limit == "" || e.Limit == other.Limit) &&
		(e.Build == "" || other.Build == "" || strings.EqualFold(e.Options, other.Options))
}

// knows counts what the record has of the limit and the options.
func knows(e record.Entrant) int { return min(len(e.Limit), 1) + min(len(e.Build), 1) }

// describeAmong says what sets an engine apart from others of its name.
func describeAmong(e record.Entrant, namesakes []record.Entrant) string {
	var limit, options string
	for _, other := range namesakes {
		if other.Limit != e.Limit {
			limit = cmp.Or(e.Limit, "limit not recorded")
		}
		if e.Build == "" && other.Build != "" {
			options = "options not recorded"
		} else if !strings.EqualFold(other.Options, e.Options) {
			options = cmp.Or(e.Options, "no options")
		}
	}
	return strings.Trim(limit+","+options, ",")
}

// separateNamesakes gives a name of its own to each engine among results. An
// engine is its name, options and limit.
func separateNamesakes(results []record.Result, warn func(error)) {
	labels := map[string]map[record.Entrant]string{}
	for _, result := range results {
		for side, name := range result.Names {
			if labels[name] == nil {
				labels[name] = map[record.Entrant]string{}
			}
			labels[name][result.Entrants[side]] = name
		}
	}
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		labelNamesakes(name, labels[name], warn)
	}
	for i, result := range results {
		for side, name := range result.Names {
			results[i].Names[side] = labels[name][result.Entrants[side]]
		}
	}
}

// labelNamesakes takes a record that knows less for the one engine that it fits, if there is just one.
func labelNamesakes(name string, labels map[record.Entrant]string, warn func(error)) {
	var engines []record.Entrant
	engineOf := map[record.Entrant]record.Entrant{}
	rebuilt := false
	for _, e := range slices.SortedFunc(maps.Keys(labels), func(a, b record.Entrant) int {
		return cmp.Or(knows(b)-knows(a), cmp.Compare(a.Limit, b.Limit), cmp.Compare(a.Options, b.Options), cmp.Compare(a.Build, b.Build))
	}) {
		if fitting := slices.DeleteFunc(slices.Clone(engines), func(known record.Entrant) bool { return !fits(known, e) }); len(fitting) == 1 {
			engineOf[e], rebuilt = fitting[0], rebuilt || e.Build != "" && e.Build != fitting[0].Build
		} else {
			engineOf[e], engines = e, append(engines, e)
		}
	}
	if rebuilt {
		warn(fmt.Errorf("the games of %s were played by different builds, which count as one engine", name))
	}
	if len(engines) == 1 {
		return
	}
	for e, engine := range engineOf {
		labels[e] = fmt.Sprintf("%s (%s)", name, describeAmong(engine, engines))
	}
	apart := slices.Compact(slices.Sorted(maps.Values(labels)))
	warn(fmt.Errorf("the name %s covers %d engines, with different options or limits; they are rated apart, as %s", name, len(engines), strings.Join(apart, " and ")))
}

// warnOfUnrecordedChanges speaks for the records of Kelso 0.1.0, which tell of
// options and builds only by a digest for the whole match.
func (p *pool) warnOfUnrecordedChanges() {
	otherOptions := false
	first := map[[2]string]record.Result{}
	for _, result := range p.results {
		pairing := [2]string{slices.Min(result.Names[:]), slices.Max(result.Names[:])}
		earlier, met := first[pairing]
		switch {
		case result.Identity == record.Identity{}:
		case !met:
			first[pairing] = result
		case result.Entrants[0].Build != "" && earlier.Entrants[0].Build != "":
		case result.Identity.Engines != earlier.Identity.Engines:
			otherOptions = true
		case result.Identity.Builds != earlier.Identity.Builds:
			p.otherBuilds = true
		}
	}
	if otherOptions {
		p.warn(errors.New("the same names meet in matches with other engines or options, and some records do not say which: one name may cover two engines"))
	}
	if p.otherBuilds {
		p.warn(errors.New("the games were played by different builds of an engine"))
	}
}
