package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/cli"
)

// pageFlag is --html: a switch, which may also name the page's file.
type pageFlag struct {
	wanted bool
	file   string
}

func (f *pageFlag) Type() string   { return "bool" }
func (f *pageFlag) String() string { return strconv.FormatBool(f.wanted) }

// IsBoolFlag keeps "(default false)" out of the help.
func (f *pageFlag) IsBoolFlag() bool { return true }

func (f *pageFlag) Set(text string) error {
	if text == "" {
		return errors.New("name the page's file, or leave out the =")
	}
	*f = pageFlag{wanted: true, file: text}
	if on, err := strconv.ParseBool(text); err == nil {
		*f = pageFlag{wanted: on}
	}
	return nil
}

// takeFile sets out to the page's file if one is named, and returns the arguments that are inputs.
func (f *pageFlag) takeFile(args []string, out *string) ([]string, error) {
	names := []string{f.file, *out}
	if i := slices.IndexFunc(args, isPageName); f.wanted && i >= 0 {
		names = append(names, args[i])
		args = slices.Delete(args, i, i+1)
	}
	switch names = slices.DeleteFunc(names, func(name string) bool { return name == "" }); len(names) {
	case 0:
	case 1:
		*out = names[0]
	default:
		return nil, cli.Usagef("the page is named twice: %s and %s", names[0], names[1])
	}
	return args, nil
}

func isPageName(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".html" || extension == ".htm"
}
