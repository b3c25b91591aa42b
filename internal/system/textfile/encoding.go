package textfile

import (
	"errors"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
)

// Encoding is a text encoding chosen by name, and serves as a command's flag.
// The zero Encoding reads UTF-8 and Windows-1252. A byte-order mark outranks
// any choice.
type Encoding struct {
	name   string
	chosen encoding.Encoding
}

// Set chooses an encoding by any of its names in the WHATWG Encoding Standard.
func (e *Encoding) Set(name string) error {
	chosen, canonical := charset.Lookup(name)
	if chosen == nil {
		return errors.New("no such encoding: try windows-1251, windows-1250, koi8-r or utf-16le")
	}
	e.name, e.chosen = canonical, chosen
	return nil
}

// String returns the encoding's name, or "" if none was chosen.
func (e *Encoding) String() string { return e.name }

// Type names the flag's value in a command's help.
func (e *Encoding) Type() string { return "name" }

func (e *Encoding) decoder() *encoding.Decoder {
	if e.chosen == nil {
		return encoding.Nop.NewDecoder()
	}
	return e.chosen.NewDecoder()
}
