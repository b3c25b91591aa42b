package match

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// identity says which match a game belongs to, as a digest of each thing that
// must stay the same. The zero value marks a game from another program.
type identity struct{ engines, builds, openings, limits uint32 }

// identityFormat begins with the version of the records' layout.
const identityFormat = "1 engines=%08x builds=%08x openings=%08x limits=%08x"

// identity takes the checksum of each engine's file.
func (c *Config) identity(checksums []string) identity {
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
	return identity{digest(engines.String()), digest(builds.String()), digest(openings.String()), digest(limits.String())}
}

// gameKey tells a game from all others, of any match. It leaves out the builds,
// which may differ between the machines that share a match.
type gameKey struct {
	match  identity
	number int
}

func (id identity) gameKey(number int) gameKey {
	id.builds = 0
	return gameKey{id, number}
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
	return uint32(sum[0])<<24 | uint32(sum[1])<<16 | uint32(sum[2])<<8 | uint32(sum[3])
}

func (id identity) String() string {
	return fmt.Sprintf(identityFormat, id.engines, id.builds, id.openings, id.limits)
}

func parseIdentity(text string) (id identity, err error) {
	if _, err := fmt.Sscanf(text, identityFormat, &id.engines, &id.builds, &id.openings, &id.limits); err != nil {
		return identity{}, errors.New("its MatchID tag is damaged, or from a newer Kelso")
	}
	return id, nil
}

// difference names what sets two matches apart, or is empty.
func (id identity) difference(other identity) string {
	switch {
	case id == other:
		return ""
	case id == identity{} || other == identity{}:
		return "another program as referee"
	case id.engines != other.engines:
		return "other engines, names or options"
	case id.limits != other.limits:
		return "other limits or adjudication"
	case id.openings != other.openings:
		return "other openings or another seed"
	}
	return "another build of an engine"
}
