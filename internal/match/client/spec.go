package client

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Spec describes an engine. With neither Command nor Library it is Kelso itself.
type Spec struct {
	Name    string
	Command string   // a text engine: a path, or a program and its arguments
	Library string   // a CheckerBoard engine
	Args    []string // further arguments, each taken whole
	Dir     string   // the engine's working directory
	Hub     bool     // the engine speaks Hub, not UCI
	Options []Option // in the order in which they are sent
	Limit   Limit
}

// Option is a setting of an engine.
type Option struct{ Name, Value string }

// ParseSpec reads a comma-separated list such as "name=old,cmd=./old,option.Hash=16".
// An item that holds a comma is put in double quotes, as in CSV.
func ParseSpec(text string) (Spec, error) {
	if strings.ContainsFunc(text, unicode.IsControl) || !utf8.ValidString(text) {
		return Spec{}, errors.New("it holds a control character or is not UTF-8")
	}
	items, err := split(text, ',')
	if err != nil {
		return Spec{}, err
	}
	var spec Spec
	seen := make(map[string]bool)
	for _, item := range items {
		key, value, found := strings.Cut(item, "=")
		if !found {
			return Spec{}, fmt.Errorf("%q is not KEY=VALUE; a program is given as cmd=PATH", excerpt.Of(item))
		}
		if seen[key] && key != "arg" {
			return Spec{}, fmt.Errorf("%s= is given twice", excerpt.Of(key))
		}
		seen[key] = true
		if err := spec.set(key, value); err != nil {
			return Spec{}, err
		}
	}
	if spec.Library != "" && (seen["cmd"] || seen["proto"] || seen["arg"]) {
		return Spec{}, errors.New("lib= goes with none of cmd=, proto= and arg=")
	}
	return spec, nil
}

func (s *Spec) set(key, value string) error {
	if name, found := strings.CutPrefix(key, "option."); found && name != "" {
		s.Options = append(s.Options, Option{name, value})
		return nil
	}
	switch key {
	case "name":
		s.Name = strings.TrimSpace(value)
	case "cmd":
		s.Command = value
	case "lib":
		s.Library = value
	case "dir":
		s.Dir = value
	case "arg":
		s.Args = append(s.Args, value)
		return nil
	case "proto":
		if s.Hub = value == "hub"; !s.Hub && value != "uci" {
			return fmt.Errorf("proto must be uci or hub, not %q", excerpt.Of(value))
		}
	case "tc", "movetime", "nodes", "depth":
		return s.Limit.Set(key, value)
	default:
		return fmt.Errorf("unknown key %q; the keys are name, cmd, arg, proto, lib, dir, option.NAME, tc, movetime, nodes and depth", excerpt.Of(key))
	}
	// An unset shell variable must not quietly turn an engine into Kelso.
	if strings.TrimSpace(value) == "" {
		return fmt.Errorf("%s= has no value", key)
	}
	return nil
}

// split cuts text at each separator outside double quotes, and drops empty items.
func split(text string, separator rune) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, true
	fields, err := reader.Read()
	if err != nil && err != io.EOF {
		return nil, err
	}
	var items []string
	for _, field := range fields {
		if field != "" {
			items = append(items, field)
		}
	}
	return items, nil
}
