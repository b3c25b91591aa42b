package match

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
)

// identity says which match a game belongs to, as a digest of each thing that
// must stay the same. The zero value marks a game from another program.
type identity struct{ engines, builds, openings, limits uint32 }

// identityFormat begins with the version of the records' layout.
const identityFormat = "1 engines=%08x builds=%08x openings=%08x limits=%08x"

func (c *Config) identity() identity {
	var engines, builds, openings, limits strings.Builder
	for _, e := range c.Engines {
		fmt.Fprintf(&engines, "%q %q %q %q %q %t %q\n", e.Name, e.Command, e.Library, e.Args, e.Dir, e.Hub, e.Options)
		fmt.Fprintln(&builds, e.Checksum())
		fmt.Fprintln(&limits, e.Limit)
	}
	fmt.Fprint(&engines, c.pairings())
	fmt.Fprint(&limits, c.TimeMargin, c.Adjudication)
	for _, opening := range c.Openings {
		fmt.Fprintln(&openings, opening)
	}
	return identity{digest(engines.String()), digest(builds.String()), digest(openings.String()), digest(limits.String())}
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
