package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	bolt "go.etcd.io/bbolt"
)

// checkedAtOnce is the size up to which a store is read whole before it is
// opened for writing. A larger one is read while the server runs, so that
// starting never takes longer than this much reading does.
const checkedAtOnce = 4 << 20

// damage is a fault in the file's contents.
type damage struct{ error }

// watchForDamage calls use, and condemns the store if that finds a fault.
// bbolt trusts its file, and meets a bad page with a panic or a memory fault.
func (s *Store) watchForDamage(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			err = damage{fmt.Errorf("%.100v", r)}
		}
		if found, ok := errors.AsType[damage](err); ok {
			err = fmt.Errorf("%s is %w (%v): it is left as it is; put a backup in its place", s.path, ErrDamaged, found)
			s.condemn(err)
		}
	}()
	return use()
}

func (s *Store) view(db *bolt.DB, read func(*bolt.Tx) error) error {
	return s.watchForDamage(func() error { return db.View(read) })
}

// inspect looks the file over without the right to write it.
func (s *Store) inspect() error {
	return s.watchForDamage(func() error {
		if err := checkHeaders(s.path); err != nil {
			return err
		}
		db, err := bolt.Open(s.path, 0, &bolt.Options{ReadOnly: true, PreLoadFreelist: true, Timeout: time.Second})
		if err != nil {
			return fmt.Errorf("%s: %w", s.path, err)
		}
		defer db.Close()
		return db.View(func(tx *bolt.Tx) error {
			if err := s.checkFormat(tx); err != nil {
				return err
			}
			if s.unchecked = tx.Size() > checkedAtOnce; s.unchecked {
				return nil
			}
			if err := checkRecords(context.Background(), tx); err != nil {
				return err
			}
			return checkPages(tx)
		})
	})
}

// header is the start of each of a bbolt file's first two pages.
type header struct {
	Page     [16]byte
	_        [8]byte
	PageSize uint32
	_        [28]byte
	Pages    uint64
	_        [8]byte
	Checksum uint64
}

// checkHeaders wants both headers whole. bbolt is content with one, and would
// then drop the last commit in silence.
func checkHeaders(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	var h header
	for range 2 {
		raw, sum := make([]byte, binary.Size(h)), fnv.New64a()
		if _, err := file.ReadAt(raw, int64(h.PageSize)); err != nil {
			return damage{errors.New("it is cut short")}
		}
		_, _ = binary.Decode(raw, binary.NativeEndian, &h) // raw has the size of h
		if _, _ = sum.Write(raw[len(h.Page) : len(raw)-sum.Size()]); sum.Sum64() != h.Checksum {
			return damage{errors.New("its header is not a store's")}
		}
		if uint64(info.Size()) < h.Pages*uint64(h.PageSize) {
			return damage{errors.New("it is cut short")}
		}
	}
	return nil
}

func (s *Store) checkFormat(tx *bolt.Tx) error {
	bucket := tx.Bucket([]byte(formatBucket))
	if bucket == nil {
		return damage{errors.New("it is not Kelso's")}
	}
	text, err := unseal([]byte(formatBucket), []byte(formatKey), bucket.Get([]byte(formatKey)))
	if err != nil {
		return err
	}
	if string(text) != strconv.Itoa(formatVersion) {
		return fmt.Errorf("%s was %w: it has format %.10s, and this one reads format %d", s.path, ErrNewer, text, formatVersion)
	}
	return nil
}

// checkRecords wants every record whole, to be found by its key, and none missing.
func checkRecords(ctx context.Context, tx *bolt.Tx) error {
	return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
		var count uint64
		err := bucket.ForEach(func(key, value []byte) error {
			if _, err := unseal(name, key, value); err != nil {
				return err
			}
			if count++; !bytes.Equal(bucket.Get(key), value) {
				return damage{errors.New("its index is wrong")}
			}
			return ctx.Err()
		})
		if err == nil && count != bucket.Sequence() {
			return damage{fmt.Errorf("it holds %d records of %d", count, bucket.Sequence())}
		}
		return err
	})
}

// checkPages finds pages that are both free and in use. Nothing may write meanwhile.
func checkPages(tx *bolt.Tx) (err error) {
	// Check would spend minutes and gigabytes on a page that claims an absurd length.
	pages := int(tx.Size()) / tx.DB().Info().PageSize
	for id := 0; id < pages; id++ {
		page, err := tx.Page(id)
		if err != nil {
			return err
		}
		if page.Type != "free" {
			id += page.OverflowCount
		}
		if id >= pages {
			return damage{errors.New("a page runs past its end")}
		}
	}
	for fault := range tx.Check(bolt.WithKVStringer(unread{})) {
		err = damage{fmt.Errorf("%.100v", fault)}
	}
	return err
}

// unread keeps bbolt from quoting a damaged key, which may reach past the end of the file.
type unread struct{}

func (unread) KeyToString([]byte) string   { return "" }
func (unread) ValueToString([]byte) string { return "" }
