package collection

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Period is a span of days, each written as a number such as 19460512.
type Period struct{ first, last int }

var (
	// yearFirst is the one order in which the month and the day cannot be confused.
	yearFirst = regexp.MustCompile(`^(\d{4})(?:[-./](\d\d?|\?\?)(?:[-./](\d\d?|\?\?))?)?(?:$|[ T])`)
	anyYear   = regexp.MustCompile(`(?:^|\D)(1[5-9]\d\d|20\d\d)(?:\D|$)`)
	twoYears  = regexp.MustCompile(`^(\d{4})-(\d{4})$`)
)

// ParsePeriod reads a year, a month or a day, such as "1946.05", or a range of
// them such as "1946..1950". Either end of a range may be left open.
func ParsePeriod(text string) (*Period, error) {
	from, to, isRange := strings.Cut(twoYears.ReplaceAllString(text, "$1..$2"), "..")
	if !isRange {
		to = from
	}
	start, startOK := parseDate(cmp.Or(strings.TrimSpace(from), "0000"))
	end, endOK := parseDate(cmp.Or(strings.TrimSpace(to), "9999"))
	switch {
	case !startOK || !endOK || from+to == "":
		return nil, fmt.Errorf("%q is not a date: write the year first, as in 1946, 1946.05.12 or 1946..1950", excerpt.Of(text))
	case start.first > end.last:
		return nil, fmt.Errorf("the dates %s run backwards", excerpt.Of(text))
	}
	return &Period{start.first, end.last}, nil
}

// parseDate returns the days that a date may stand for.
func parseDate(text string) (days Period, ok bool) {
	match := yearFirst.FindStringSubmatch(text)
	if match == nil {
		return days, false
	}
	year, month, day := number(match[1]), number(match[2]), number(match[3])
	if month == 0 {
		day = 0
	}
	date := func(month, day int) int { return year*10000 + month*100 + day }
	return Period{date(max(month, 1), max(day, 1)), date(cmp.Or(month, 12), cmp.Or(day, 31))}, month <= 12 && day <= 31
}

// holds reports whether a game was surely played within the period. Many
// collections have no dates, but a year in the name of the event.
func (p *Period) holds(game *pdn.Game) bool {
	for _, tag := range [...]string{"Date", "EventDate", "Event"} {
		value := game.Tag(tag)
		days, ok := parseDate(value)
		if !ok || tag == "Event" {
			year := anyYear.FindStringSubmatch(value)
			if year == nil {
				continue
			}
			days, _ = parseDate(year[1])
		}
		return p.first <= days.first && days.last <= p.last
	}
	return false
}
