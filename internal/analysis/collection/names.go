package collection

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// suggestedNames is how many names an error lists.
const suggestedNames = 6

// MayBeOnePerson reports whether two names agree, whatever their order, case and
// accents. They must share a word, and the rest of one must be in the other, whole
// or as initials: "Tinsley, Marion" may be "MF Tinsley", but "Ann" is not "Joanna".
func MayBeOnePerson(a, b string) bool {
	rest, other, shared := NewPhrase(a), NewPhrase(b), false
	if strings.Join(rest, "") == strings.Join(other, "") { // also "De Oca" and "DeOca"
		return len(rest) > 0
	}
	rest = slices.DeleteFunc(rest, func(word string) bool {
		i := slices.Index(other, word)
		if i >= 0 {
			other, shared = slices.Delete(other, i, i+1), shared || len([]rune(word)) > 1
		}
		return i >= 0
	})
	if !shared || len(rest) == 0 || len(other) == 0 {
		return shared
	}
	x, y := initials(rest, a), initials(other, b)
	return (isAbbreviated(rest, a) || isAbbreviated(other, b)) && (strings.HasPrefix(x, y) || strings.HasPrefix(y, x))
}

// isInitials takes a word for initials if it has one letter or two. With three, as
// in "JRR", the name must have it in capitals; and "Al" or "Jo" is a name if written so.
func isInitials(word, name string) bool {
	letters := []rune(word)
	switch {
	case slices.ContainsFunc(letters, unicode.IsDigit):
		return false
	case len(letters) == 2:
		return !strings.Contains(name, strings.ToUpper(string(letters[:1]))+string(letters[1:]))
	case len(letters) == 3:
		return strings.Contains(name, strings.ToUpper(word)) && name != strings.ToUpper(name)
	}
	return len(letters) == 1
}

func isAbbreviated(words Phrase, name string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !isInitials(word, name) })
}

func initials(words Phrase, name string) (letters string) {
	for _, word := range words {
		if !isInitials(word, name) {
			word = string([]rune(word)[:1])
		}
		letters += word
	}
	return letters
}

// Roster counts the games of each player, by the name as it is spelled.
type Roster map[string]int

// Spellings returns the names under which one player appears, the commonest first.
// It is an error if typed fits nobody, or several people and none of them exactly.
func (r Roster) Spellings(typed string) ([]string, error) {
	names := slices.SortedFunc(maps.Keys(r), func(a, b string) int { return cmp.Or(r[b]-r[a], cmp.Compare(a, b)) })
	names = slices.DeleteFunc(names, func(name string) bool { return len(NewPhrase(name)) == 0 })
	// "J Smith" is not taken for John Smith where there is also a Jane.
	fitting := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !MayBeOnePerson(typed, name) ||
			slices.ContainsFunc(names, func(other string) bool {
				return len(other) > len(name) && MayBeOnePerson(name, other) && !MayBeOnePerson(typed, other)
			})
	})
	switch {
	case len(names) == 0:
		return nil, errors.New("no game names its players")
	case len(fitting) == 0:
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(likeness(typed, b), likeness(typed, a)) })
		return nil, fmt.Errorf("no player is called %q; the nearest names are %s", excerpt.Of(typed), r.list(names[:min(len(names), suggestedNames/2)]))
	case areOnePerson(fitting):
		return fitting, nil
	}
	words := slices.Sorted(slices.Values(NewPhrase(typed)))
	exact := slices.DeleteFunc(slices.Clone(fitting), func(name string) bool { return !slices.Equal(slices.Sorted(slices.Values(NewPhrase(name))), words) })
	if len(exact) == 0 {
		return nil, fmt.Errorf("%q may be any of %s; give the name as it is there, with one --player for each spelling", excerpt.Of(typed), r.list(fitting))
	}
	return exact, nil
}

func areOnePerson(names []string) bool {
	for i, name := range names {
		if slices.ContainsFunc(names[:i], func(other string) bool { return !MayBeOnePerson(name, other) }) {
			return false
		}
	}
	return true
}

func (r Roster) list(names []string) string {
	var items []string
	for _, name := range names[:min(len(names), suggestedNames)] {
		items = append(items, fmt.Sprintf("%q (%s)", excerpt.Of(name), english.Plural(r[name], "game", "")))
	}
	if more := len(names) - len(items); more > 0 {
		items = append(items, fmt.Sprint(more, " more"))
	}
	return english.WordSeries(items, "and")
}

// likeness is the share of their pairs of letters that two names have in common: Dice's coefficient.
func likeness(a, b string) float64 {
	pairs := func(name string) (all []string) {
		letters := []rune(" " + strings.Join(NewPhrase(name), " ") + " ")
		for i := range len(letters) - 1 {
			all = append(all, string(letters[i:i+2]))
		}
		return all
	}
	x, y := pairs(a), pairs(b)
	total := len(x) + len(y)
	shared := slices.DeleteFunc(x, func(pair string) bool { return !slices.Contains(y, pair) })
	return 2 * float64(len(shared)) / float64(total)
}
