// Package store keeps a site's records in one bbolt file. A record is on the
// disk before [Store.Put] returns, and carries a checksum.
package store

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
	bolt "go.etcd.io/bbolt"
	berrors "go.etcd.io/bbolt/errors"

	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// The files of a data folder.
const (
	FileName   = "kelso.db"
	BackupName = "backup.db"
)

// private keeps the files from other users, since a game's ID can be its key.
const private = 0o600

// The version covers the layout of the file and of every record in it.
const (
	formatVersion = 1
	formatBucket  = "kelso"
	formatKey     = "format"
)

// Errors that callers tell apart.
var (
	ErrInUse   = errors.New("in use by another server")
	ErrDamaged = errors.New("damaged")
	ErrNewer   = errors.New("written by a newer Kelso")
	// ErrUnwritable is fit to show to a player. The log has the details.
	ErrUnwritable = errors.New("the server could not save this, so nothing has changed: its disk is full or failing")
)

// Store is an open data folder. Its methods may be called from any goroutine.
type Store struct {
	path   string
	log    *slog.Logger
	files  guard.Guard
	folder *guard.Folder
	db     *bolt.DB

	// sound ends when damage is found. From then on nothing is written.
	sound     context.Context
	condemn   context.CancelCauseFunc
	unchecked bool // it was too large to check while opening

	writes  chan *write
	closing chan struct{}
	writer  sync.WaitGroup
	failing atomic.Bool // the last write failed
}

// Open claims a folder, and opens or makes the store in it. It changes nothing in a store that it refuses.
func Open(folder string, log *slog.Logger) (*Store, error) {
	s := &Store{path: filepath.Join(folder, FileName), log: log, writes: make(chan *write), closing: make(chan struct{})}
	s.files.Private = true
	s.sound, s.condemn = context.WithCancelCause(context.Background())
	if err := s.open(folder); err != nil {
		s.files.Close()
		if errors.Is(err, guard.ErrBusy) || errors.Is(err, berrors.ErrTimeout) {
			return nil, fmt.Errorf("%s is %w", folder, ErrInUse)
		}
		return nil, err
	}
	s.writer.Go(s.writeAll)
	return s, nil
}

func (s *Store) open(folder string) (err error) {
	if s.folder, err = s.files.ClaimFolder(folder, BackupName); err != nil {
		return err
	}
	if _, err := os.Lstat(s.path); errors.Is(err, fs.ErrNotExist) {
		if err := s.create(); err != nil {
			return err
		}
	}
	if err := s.inspect(); err != nil {
		return err
	}
	// A file that was copied into place may be open to all. Some file systems have no permissions.
	_, _ = os.Chmod(s.path, private), os.Chmod(s.backupPath(), private)
	options := &bolt.Options{Timeout: time.Second, FreelistType: bolt.FreelistMapType}
	// Mapping a larger file must wait for a backup to end, and so would every
	// move. Room in advance is free, except on Windows.
	if runtime.GOOS != "windows" && strconv.IntSize == 64 {
		options.InitialMmapSize = 1 << 30
	}
	if s.db, err = bolt.Open(s.path, private, options); err != nil {
		return fmt.Errorf("%s: %w", s.path, err)
	}
	s.db.AllocSize = 256 << 10
	return nil
}

func (s *Store) draftPath() string { return s.path + ".new" }

// create makes a whole store under another name first, so that a file that lacks anything is known to be damaged.
func (s *Store) create() error {
	if _, err := os.Stat(s.backupPath()); err == nil {
		return fmt.Errorf("%s is missing: copy %s to it, or move that file away to start afresh", s.path, s.backupPath())
	}
	draft := s.draftPath()
	_ = os.Remove(draft) // a killed server's; if it stays, the next line says why
	db, err := bolt.Open(draft, private, &bolt.Options{Timeout: time.Second})
	if err != nil {
		return err
	}
	err = db.Update(Record{formatBucket, formatKey, []byte(strconv.Itoa(formatVersion))}.put)
	if err := errors.Join(err, db.Close()); err != nil {
		return fmt.Errorf("%s: %w", draft, err)
	}
	return robustio.Rename(draft, s.path)
}

// Close waits for the write under way, and releases the folder.
func (s *Store) Close() error {
	close(s.closing)
	s.writer.Wait()
	defer s.files.Close()
	return s.db.Close()
}

// Folder returns the data folder.
func (s *Store) Folder() string { return filepath.Dir(s.path) }

// Size returns the bytes of the file that are in use.
func (s *Store) Size() (size int64) {
	_ = s.db.View(func(tx *bolt.Tx) error { // only a closed store fails
		stats := s.db.Stats()
		size = tx.Size() - int64((stats.FreePageN+stats.PendingPageN)*s.db.Info().PageSize)
		return nil
	})
	return size
}

// Healthy returns why the store cannot be relied on now, or nil.
func (s *Store) Healthy() error {
	if s.failing.Load() || s.sound.Err() != nil {
		return errors.New("the store cannot be written")
	}
	return nil
}

// Get returns a record's data, or nil if there is no such record.
func (s *Store) Get(bucket, key string) (data []byte, err error) {
	err = s.view(s.db, func(tx *bolt.Tx) error {
		b := tx.Bucket([]byte(bucket))
		if b == nil {
			return nil
		}
		value := b.Get([]byte(key))
		if value == nil {
			return nil
		}
		data, err = unseal([]byte(bucket), []byte(key), value)
		data = bytes.Clone(data)
		return err
	})
	if errors.Is(err, ErrDamaged) {
		return nil, fmt.Errorf("the server's store is %w", ErrDamaged) // its path is for the log alone
	}
	return data, err
}

// Record is data under a key, in a bucket of its kind. Putting one with nil data deletes it.
type Record struct {
	Bucket, Key string
	Data        []byte
}

// put counts new keys in the bucket's sequence, so that a lost record is noticed.
func (r Record) put(tx *bolt.Tx) error {
	name, key := []byte(r.Bucket), []byte(r.Key)
	bucket, err := tx.CreateBucketIfNotExists(name)
	if err != nil {
		return err
	}
	if r.Data == nil {
		return remove(bucket, key)
	}
	if bucket.Get(key) == nil {
		if _, err := bucket.NextSequence(); err != nil {
			return err
		}
	}
	value := binary.BigEndian.AppendUint32(make([]byte, 0, crc32.Size+len(r.Data)), checksum(name, key, r.Data))
	return bucket.Put(key, append(value, r.Data...))
}

func checksum(parts ...[]byte) (sum uint32) {
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	return sum
}

func unseal(bucket, key, value []byte) ([]byte, error) {
	if len(value) < crc32.Size || binary.BigEndian.Uint32(value) != checksum(bucket, key, value[crc32.Size:]) {
		return nil, damage{errors.New("a record does not match its checksum")}
	}
	return value[crc32.Size:], nil
}
