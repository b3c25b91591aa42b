// Package owner keeps each person's list of games and studies, with no account.
//
// A browser holds one secret, and the store knows only its hash. That hash
// names an owner, until a private link leads the browser to another's list.
package owner

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"slices"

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

func (s Secret) leadTo(id ID) store.Record {
	return store.Record{Bucket: ownersBucket, Key: s.hash("owner"), Data: []byte(id)}
}

// Lists is the owners' part of a store.
type Lists struct{ Store *store.Store }

// OwnerOf returns whose a secret is.
func (l Lists) OwnerOf(secret Secret) (ID, error) {
	id, err := l.LinkedBy(secret)
	if errors.Is(err, ErrNoLink) {
		return ID(secret.hash("owner")), nil
	}
	return id, err
}

// Link returns the key of a private link to an owner's list. A secret always gets the same one.
func (l Lists) Link(secret Secret, id ID) (Secret, error) {
	key := Secret(secret.hash("link"))
	return key, l.Store.Put(key.leadTo(id))
}

// LinkedBy returns the owner to whom a private link's key leads.
func (l Lists) LinkedBy(key Secret) (ID, error) {
	id, err := l.Store.Get(ownersBucket, key.hash("owner"))
	if err == nil && id == nil {
		err = ErrNoLink
	}
	return ID(id), err
}

// Join gives a secret another owner's list, and adds to that list all that the secret had.
func (l Lists) Join(secret Secret, to ID) error {
	from, err := l.OwnerOf(secret)
	if err != nil || from == to {
		return err
	}
	records := []store.Record{secret.leadTo(to)}
	for _, kind := range []Kind{Game, Study} {
		things, err := l.IDs(from, kind)
		if err != nil {
			return err
		}
		for _, thing := range things {
			entry, _, findErr := l.Find(from, kind, thing)
			record, err := l.Merged(to, entry)
			if err := errors.Join(findErr, err); err != nil {
				return err
			}
			records = append(records, record)
		}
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
