// Package shard divides numbered work among machines that never talk to each other.
package shard

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Shard is one of several disjoint shares, written I/N with I from 1 to N. The
// zero value is the whole of the work. A *Shard is a pflag.Value.
type Shard struct {
	skipped int // I-1
	others  int // N-1
}

// Parse reads "I/N".
func Parse(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return Shard{}, fmt.Errorf("a shard is I/N with I from 1 to N, such as 2/8, not %q", excerpt.Of(text))
	}
	return Shard{skipped: index - 1, others: count - 1}, nil
}

// Owns reports whether an item, counted from 0, belongs to this share. Items
// are dealt in turn, so that shares stay even when the work is extended.
func (s Shard) Owns(item int) bool { return item%s.Count() == s.skipped }

// Index returns I.
func (s Shard) Index() int { return s.skipped + 1 }

// Count returns N.
func (s Shard) Count() int { return s.others + 1 }

// String returns "I/N".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index(), s.Count()) }

// Set replaces s with what [Parse] reads.
func (s *Shard) Set(text string) error {
	parsed, err := Parse(text)
	if err == nil {
		*s = parsed
	}
	return err
}

// Type names the flag's value in help.
func (*Shard) Type() string { return "I/N" }
