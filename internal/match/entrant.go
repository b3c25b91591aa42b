package match

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// entrant is what a record says of an engine besides its name. Kelso 0.1.0
// recorded only the limit, and other programs record none of it.
type entrant struct {
	limit   string
	options string // with any arguments; known if the build is
	build   string
}

func entrantOf(program client.Program, checksum string) entrant {
	var options []string
	for _, option := range program.Options {
		options = append(options, "option."+option.Name+"="+option.Value)
	}
	slices.SortFunc(options, func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) })
	for _, arg := range program.Args {
		options = append(options, "arg="+arg)
	}
	return entrant{program.Limit.String(), strings.Join(options, ","), fmt.Sprintf("build=%.8s", checksum)}
}

func (e entrant) setTags(game *pdn.Game, side board.Color) {
	game.SetTag(side.String()+"Engine", joinKnown(e.build, e.options))
	game.SetTag(side.String()+"Limit", e.limit)
}

func readEntrant(game *pdn.Game, side board.Color) entrant {
	e := entrant{limit: game.Tag(side.String() + "Limit")}
	if text := game.Tag(side.String() + "Engine"); strings.HasPrefix(text, "build=") {
		e.build, e.options, _ = strings.Cut(text, ",")
	}
	return e
}

func joinKnown(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ",")
}

// fits reports whether two records may be of one engine: they agree in what both know.
func (e entrant) fits(other entrant) bool {
	return (e.limit == "" || other.limit == "" || e.limit == other.limit) &&
		(e.build == "" || other.build == "" || strings.EqualFold(e.options, other.options))
}

// knows counts what the record has of the limit and the options.
func (e entrant) knows() int { return min(len(e.limit), 1) + min(len(e.build), 1) }

// describe says what sets an engine apart from others of its name.
func (e entrant) describe(namesakes []entrant) string {
	var limit, options string
	for _, other := range namesakes {
		if other.limit != e.limit {
			limit = cmp.Or(e.limit, "limit not recorded")
		}
		if e.build == "" && other.build != "" {
			options = "options not recorded"
		} else if !strings.EqualFold(other.options, e.options) {
			options = cmp.Or(e.options, "no options")
		}
	}
	return joinKnown(limit, options)
}

// separateNamesakes gives a name of its own to each engine among results. An
// engine is its name, options and limit.
func separateNamesakes(results []Result, warn func(error)) {
	labels := map[string]map[entrant]string{}
	for _, result := range results {
		for side, name := range result.Names {
			if labels[name] == nil {
				labels[name] = map[entrant]string{}
			}
			labels[name][result.entrants[side]] = name
		}
	}
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		labelNamesakes(name, labels[name], warn)
	}
	for i, result := range results {
		for side, name := range result.Names {
			results[i].Names[side] = labels[name][result.entrants[side]]
		}
	}
}

// labelNamesakes takes a record that knows less for the one engine that it fits, if there is just one.
func labelNamesakes(name string, labels map[entrant]string, warn func(error)) {
	var engines []entrant
	engineOf := map[entrant]entrant{}
	rebuilt := false
	for _, e := range slices.SortedFunc(maps.Keys(labels), func(a, b entrant) int {
		return cmp.Or(b.knows()-a.knows(), cmp.Compare(a.limit, b.limit), cmp.Compare(a.options, b.options), cmp.Compare(a.build, b.build))
	}) {
		if fitting := slices.DeleteFunc(slices.Clone(engines), func(known entrant) bool { return !known.fits(e) }); len(fitting) == 1 {
			engineOf[e], rebuilt = fitting[0], rebuilt || e.build != "" && e.build != fitting[0].build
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
		labels[e] = fmt.Sprintf("%s (%s)", name, engine.describe(engines))
	}
	apart := slices.Compact(slices.Sorted(maps.Values(labels)))
	warn(fmt.Errorf("the name %s covers %d engines, with different options or limits; they are rated apart, as %s", name, len(engines), strings.Join(apart, " and ")))
}
