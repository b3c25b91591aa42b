package record

import (
	"errors"
	"fmt"
)

// Identity says which match a game belongs to, as a digest of each thing that
// must stay the same. The zero value marks a game from another program.
type Identity struct{ Engines, Builds, Openings, Limits uint32 }

// identityFormat begins with the version of the records' layout.
const identityFormat = "1 engines=%08x builds=%08x openings=%08x limits=%08x"

// GameKey tells a game from all others, of any match. It leaves out the builds,
// which may differ between the machines that share a match.
type GameKey struct {
	Match  Identity
	Number int
}

// GameKey returns the key of the match's game with this number.
func (id Identity) GameKey(number int) GameKey {
	id.Builds = 0
	return GameKey{id, number}
}

func (id Identity) String() string {
	return fmt.Sprintf(identityFormat, id.Engines, id.Builds, id.Openings, id.Limits)
}

func parseIdentity(text string) (id Identity, err error) {
	if _, err := fmt.Sscanf(text, identityFormat, &id.Engines, &id.Builds, &id.Openings, &id.Limits); err != nil {
		return Identity{}, errors.New("its MatchID tag is damaged, or from a newer Kelso")
	}
	return id, nil
}

// Difference names what sets two matches apart, or is empty.
func (id Identity) Difference(other Identity) string {
	switch {
	case id == other:
		return ""
	case id == Identity{} || other == Identity{}:
		return "another program as referee"
	case id.Engines != other.Engines:
		return "other engines, names or options"
	case id.Limits != other.Limits:
		return "other limits or adjudication"
	case id.Openings != other.Openings:
		return "other openings or another seed"
	}
	return "another build of an engine"
}

// RoundRobin pairs everyone with everyone, the first player's pairings first.
// Games are numbered in this order.
func RoundRobin(players int) (pairings [][2]int) {
	for first := range players {
		for second := first + 1; second < players; second++ {
			pairings = append(pairings, [2]int{first, second})
		}
	}
	return pairings
}
