package client

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
)

// ParseSpecs is [ParseSpec] for an engine that also has what shared describes,
// save where its own description says otherwise.
func ParseSpecs(shared, own string) (Spec, error) {
	if _, err := ParseSpec(own); err != nil {
		return Spec{}, err
	}
	ownItems, _ := split(own, ',')
	items, _ := split(shared, ',')
	items = slices.DeleteFunc(items, func(item string) bool {
		return slices.ContainsFunc(ownItems, func(ownItem string) bool { return overrides(keyOf(ownItem), keyOf(item)) })
	})
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll([][]string{append(items, ownItems...)}) // a builder takes everything
	return ParseSpec(strings.TrimSuffix(text.String(), "\n"))
}

// CheckShared refuses a description that several engines cannot share.
func CheckShared(shared string) error {
	spec, err := ParseSpec(shared)
	if err == nil && spec.Name != "" {
		return errors.New("engines cannot share a name")
	}
	return err
}

func keyOf(item string) string {
	key, _, _ := strings.Cut(item, "=")
	return key
}

// overrides reports whether an engine's own key sets a shared one aside.
func overrides(own, shared string) bool {
	limits, textEngine := []string{"tc", "movetime", "nodes", "depth"}, []string{"cmd", "proto", "arg"}
	switch {
	case slices.Contains(limits, own):
		return slices.Contains(limits, shared)
	case own == "lib" && slices.Contains(textEngine, shared), own == "cmd" && shared == "lib":
		return true
	}
	return own != "arg" && strings.EqualFold(own, shared)
}
