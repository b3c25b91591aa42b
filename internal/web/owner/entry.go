package owner

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/store"
)

// listsBucket has a record for each entry, so that an addition rewrites no list and can share its game's commit.
const listsBucket = "lists"

// Kind tells games from studies.
type Kind string

// The kinds of thing in a list.
const (
	Game  Kind = "games"
	Study Kind = "studies"
	// access is the hash of a cookie or a link that leads to the list.
	access Kind = "access"
)

// Entry is one thing in a list, and the owner's rights to it. Its JSON is part of the store's format.
type Entry struct {
	Kind Kind   `json:"-"`
	ID   string `json:"-"`
	// Seats are the keys of the owner's seats in a game between people: two for one who plays from two devices.
	Seats []string `json:"seats,omitempty"`
	// Made lets the owner change a study, and delete it or a game that has no seats.
	Made bool `json:"made,omitempty"`
	// Draft keeps a study off the list until it has been changed.
	Draft bool `json:"draft,omitempty"`
	// Hidden marks what the [Starter], who is shown the whole store, has removed.
	Hidden bool `json:"hidden,omitempty"`
	// Time is when a study of 0.2.0 was last used, which only its browser knew.
	Time time.Time `json:"time,omitzero"`
}

func prefix(id ID, kind Kind) string { return fmt.Sprintf("%s/%s/", id, kind) }

// Record returns the record that puts the entry in an owner's list.
func (e Entry) Record(id ID) store.Record {
	data, _ := json.Marshal(e) // a time beyond the year 9999 fails, and then nothing is listed
	return store.Record{Bucket: listsBucket, Key: prefix(id, e.Kind) + e.ID, Data: data}
}

// Removal returns the record that takes the entry out of an owner's list.
func (e Entry) Removal(id ID) store.Record {
	if id == Starter {
		return Entry{Kind: e.Kind, ID: e.ID, Hidden: true}.Record(id)
	}
	return store.Record{Bucket: listsBucket, Key: prefix(id, e.Kind) + e.ID}
}

// Find returns an owner's entry for a thing. One that is not listed gives no rights.
func (l Lists) Find(id ID, kind Kind, thing string) (entry Entry, listed bool, err error) {
	entry = Entry{Kind: kind, ID: thing}
	data, err := l.Store.Get(listsBucket, prefix(id, kind)+thing)
	if err != nil || data == nil {
		return entry, false, err
	}
	err = json.Unmarshal(data, &entry)
	return entry, err == nil, err
}

// IDs returns the things of one kind in an owner's list.
func (l Lists) IDs(id ID, kind Kind) ([]string, error) {
	return l.Store.Keys(listsBucket, prefix(id, kind))
}
