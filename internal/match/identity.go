package match

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// identity takes the checksum of each engine's file.
func (c *Config) identity(checksums []string) record.Identity {
	var engines, builds, openings, limits strings.Builder
	for i, e := range c.Engines {
		fmt.Fprintf(&engines, "%q %q %q %q %q %t %q\n", e.Name, e.Command, e.Library, e.Args, e.Dir, e.Hub, e.Options)
		fmt.Fprintln(&builds, checksums[i])
		fmt.Fprintln(&limits, e.Limit)
	}
	fmt.Fprint(&engines, c.pairings())
	fmt.Fprint(&limits, c.TimeMargin, c.Adjudication)
	for _, opening := range c.Openings {
		fmt.Fprintln(&openings, opening)
	}
	return record.Identity{Engines: digest(engines.String()), Builds: digest(builds.String()), Openings: digest(openings.String()), Limits: digest(limits.String())}
}

// fieldsKelso reports whether one of the engines is this program.
func (c *Config) fieldsKelso() bool {
	return slices.ContainsFunc(c.Engines, func(e client.Program) bool { return e.Command == "" && e.Library == "" })
}

// namesAsGiven undoes what writing a tag may have done to the engines' names.
func (c *Config) namesAsGiven(names [2]string) [2]string {
	for _, engine := range c.Engines {
		if side := slices.Index(names[:], pdn.TagValue(engine.Name)); side >= 0 {
			names[side] = engine.Name
		}
	}
	return names
}

func digest(text string) uint32 {
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint32(sum[:])
}

func entrantOf(program client.Program, checksum string) record.Entrant {
	var options []string
	for _, option := range program.Options {
		options = append(options, "option."+option.Name+"="+option.Value)
	}
	slices.SortFunc(options, func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) })
	for _, arg := range program.Args {
		options = append(options, "arg="+arg)
	}
	return record.Entrant{Limit: program.Limit.String(), Options: strings.Join(options, ","), Build: fmt.Sprintf("build=%.8s", checksum)}
}
