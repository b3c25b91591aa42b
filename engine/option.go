package engine

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Kind is the type of an option's value.
type Kind uint8

// The kinds of option.
const (
	Number Kind = iota // a whole number from Min to Max
	Switch             // "true" or "false"
	Choice             // one of Choices
	Text               // any text, such as a path
	Button             // no value: setting it does something
)

// Option describes a setting of the engine.
type Option struct {
	Name     string
	Kind     Kind
	Default  string
	Min, Max int      // of a Number
	Choices  []string // of a Choice
	Help     string   // what it does, in a few words

	store func(*settings, value) error // nil if only front ends care for the value
	press func(*Engine)                // of a Button
}

// value is an option's value once it has been checked.
type value struct {
	text   string // in its standard spelling
	number int
}

// FindOption returns the option of that name. Letter case, spaces, hyphens and
// underscores do not matter, so "move-overhead" finds "Move Overhead".
func FindOption(name string) (Option, error) {
	options, wanted := Options(), foldName(name)
	names := make([]string, len(options))
	for i, option := range options {
		if foldName(option.Name) == wanted {
			return option, nil
		}
		names[i] = option.Name
	}
	return Option{}, fmt.Errorf("unknown option %q: the options are %s", excerpt.Of(name), strings.Join(names, ", "))
}

func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t-_", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

func (o Option) parse(text string) (value, error) {
	text = strings.TrimSpace(text)
	lower := strings.ToLower(text)
	switch o.Kind {
	case Number:
		number, err := strconv.Atoi(text)
		if err != nil || number < o.Min || number > o.Max {
			return value{}, o.refuse(text, fmt.Sprintf("a whole number from %d to %d", o.Min, o.Max))
		}
		return value{strconv.Itoa(number), number}, nil
	case Switch:
		on, err := strconv.ParseBool(lower)
		if err != nil {
			return value{}, o.refuse(text, "true or false")
		}
		return value{text: strconv.FormatBool(on)}, nil
	case Choice:
		if !slices.Contains(o.Choices, lower) {
			return value{}, o.refuse(text, "one of "+strings.Join(o.Choices, ", "))
		}
		return value{lower, slices.Index(o.Choices, lower)}, nil
	}
	return value{text: text}, nil
}

func (o Option) refuse(text, expected string) error {
	return fmt.Errorf("%s must be %s, not %q", o.Name, expected, excerpt.Of(text))
}

// SetOption changes an option from the next search on, or returns an error and
// changes nothing. Only a [Button] waits for a running search.
func (e *Engine) SetOption(name, text string) error {
	option, err := FindOption(name)
	if err != nil {
		return err
	}
	if option.Kind == Button {
		option.press(e)
		return nil
	}
	e.settingsMu.Lock()
	defer e.settingsMu.Unlock()
	return e.settings.set(option, text)
}

// Option returns an option's present value, as [Engine.SetOption] takes it.
func (e *Engine) Option(name string) (string, error) {
	option, err := FindOption(name)
	if err != nil {
		return "", err
	}
	e.settingsMu.Lock()
	defer e.settingsMu.Unlock()
	return e.settings.texts[option.Name], nil
}

// SetHashBytes sets Hash more finely than in MiB. A table of a few KiB suits
// many tiny searches, because [Engine.NewGame] must clear all of it.
func (e *Engine) SetHashBytes(bytes int) error {
	if bytes < 1 {
		return errors.New("the size of the hash table must be positive")
	}
	e.settingsMu.Lock()
	defer e.settingsMu.Unlock()
	if err := e.settings.setHashBytes(bytes); err != nil {
		return err
	}
	e.settings.texts["Hash"] = strconv.Itoa((bytes-1)/mebibyte + 1)
	return nil
}

// OnWarning names a function to be told of trouble that the engine plays on
// through, such as a damaged file. It may be called on any goroutine.
func (e *Engine) OnWarning(warn func(error)) {
	e.settingsMu.Lock()
	defer e.settingsMu.Unlock()
	e.settings.warn = warn
}

func (e *Engine) warn(err error) {
	if warn := e.currentSettings().warn; warn != nil {
		warn(err)
	}
}
