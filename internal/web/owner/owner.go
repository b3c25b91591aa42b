// Package owner keeps each person's list of games and studies, with no account.
//
// A browser holds one secret, and the store knows only its hash. That hash
// names an owner, until a private link leads the browser to another's list.
package owner

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/web/store"
)

// ownersBucket leads from the hash of a browser's secret, or of a link's key, to an owner.
const ownersBucket = "owners"

// ID names an owner. It is no secret, and gives no rights.
type ID string

// Starter is whoever started the server for their own use.
const Starter ID = "starter"

// ErrNoLink refuses a key that no link has.
var ErrNoLink = errors.New("that is no private link of this site: check that it is whole")

// Secret is what a browser proves its owner by.
type Secret string

// NewSecret returns a secret that has an empty list.
func NewSecret() Secret { return Secret(rand.Text()) }

// Valid reports whether a secret is too long to guess.
func (s Secret) Valid() bool { return len(s) >= 26 }

func (s Secret) hash(purpose string) string {
	sum := sha256.Sum256([]byte(purpose + " " + string(s)))
	return base32.StdEncoding.EncodeToString(sum[:])[:26]
}

// lead returns the records by which a hash leads to an owner, and is found again from there.
func lead(hash string, to ID) []store.Record {
	return []store.Record{{Bucket: ownersBucket, Key: hash, Data: []byte(to)}, Entry{Kind: access, ID: hash}.Record(to)}
}

// Getter reads a store.
type Getter interface {
	Get(bucket, key string) ([]byte, error)
}

// Current returns the owner who has id's list now: another, once two lists are joined.
func (id ID) Current(data Getter) (ID, error) {
	to, err := data.Get(ownersBucket, string(id))
	return cmp.Or(ID(to), id), err
}

// Lists is the owners' part of a store.
type Lists struct{ Store *store.Store }

// OwnerOf returns whose a secret is.
func (l Lists) OwnerOf(secret Secret) (ID, error) { return ID(secret.hash("owner")).Current(l.Store) }

// Link returns the key of a private link to an owner's list. A secret always gets the same one.
func (l Lists) Link(secret Secret, id ID) (Secret, error) {
	key := Secret(secret.hash("link"))
	return key, l.Store.Put(lead(key.hash("owner"), id)...)
}

// LinkedBy returns the owner to whom a private link's key leads.
func (l Lists) LinkedBy(key Secret) (ID, error) {
	id, err := l.Store.Get(ownersBucket, key.hash("owner"))
	if err == nil && id == nil {
		err = ErrNoLink
	}
	return ID(id), err
}

// Join makes one list of two, for all the devices and links of both. The shorter
// moves into the longer, so that no one can have a long list written again and again.
func (l Lists) Join(from, to ID) error {
	moved, fromErr := l.Store.Keys(listsBucket, string(from)+"/")
	kept, toErr := l.Store.Keys(listsBucket, string(to)+"/")
	if err := errors.Join(fromErr, toErr); err != nil || from == to {
		return err
	}
	if to != Starter && len(moved) > len(kept) {
		from, to, moved = to, from, kept
	}
	records := lead(string(from), to)
	for _, key := range moved {
		kind, thing, _ := strings.Cut(key, "/")
		entry, _, findErr := l.Find(from, Kind(kind), thing)
		merged, err := l.Merged(to, entry)
		if err := errors.Join(findErr, err); err != nil {
			return err
		}
		if entry.Kind == access {
			records = append(records, lead(thing, to)...)
		} else {
			records = append(records, merged)
		}
		records = append(records, entry.Removal(from))
	}
	return l.Store.Put(records...)
}

// Merged returns the record that adds an entry to a list, and keeps the rights that the list has already.
func (l Lists) Merged(id ID, entry Entry) (store.Record, error) {
	known, _, err := l.Find(id, entry.Kind, entry.ID)
	entry.Seats = slices.Compact(slices.Sorted(slices.Values(append(known.Seats, entry.Seats...))))
	entry.Made = entry.Made || known.Made
	return entry.Record(id), err
}
