package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	berrors "go.etcd.io/bbolt/errors"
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
			err = fmt.Errorf("%s is %w (%v): it is left as it is; %s", s.path, ErrDamaged, found, s.remedy())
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
	info, err := os.Stat(s.path)
	if err != nil {
		return err
	}
	cutShort := damage{errors.New("it is cut short")}
	return s.watchForDamage(func() error {
		if info.Size() == 0 {
			return cutShort
		}
		// The list of free pages may lie beyond the end, so the length comes first.
		err := look(s.path, bolt.Options{}, func(tx *bolt.Tx) error {
			if s.unchecked = tx.Size() > checkedAtOnce; tx.Size() > info.Size() {
				return cutShort
			}
			return s.checkFormat(tx)
		})
		if err != nil {
			return err
		}
		return look(s.path, bolt.Options{PreLoadFreelist: true}, func(tx *bolt.Tx) error {
			if s.unchecked {
				return nil
			}
			if err := checkRecords(context.Background(), tx); err != nil {
				return err
			}
			if fault := checkPages(tx); fault != nil && s.checkCopy(tx) != nil {
				return fault
			}
			return nil
		})
	})
}

// checkCopy passes a file whose only fault is in its spare header, since a copy gets new ones.
func (s *Store) checkCopy(tx *bolt.Tx) error {
	defer os.Remove(s.draftPath())
	if err := tx.CopyFile(s.draftPath(), private); err != nil {
		return err
	}
	return look(s.draftPath(), bolt.Options{PreLoadFreelist: true}, checkPages)
}

func look(path string, options bolt.Options, read func(*bolt.Tx) error) error {
	options.ReadOnly, options.Timeout = true, time.Second
	db, err := bolt.Open(path, 0, &options)
	if _, ofSystem := errors.AsType[syscall.Errno](err); ofSystem || errors.Is(err, berrors.ErrTimeout) {
		return fmt.Errorf("%s: %w", path, err)
	} else if err != nil {
		return damage{err}
	}
	defer db.Close()
	return db.View(read)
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
