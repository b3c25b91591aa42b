package store

import (
	"errors"
	"time"

	bolt "go.etcd.io/bbolt"
)

// bbolt writes its two headers in turn, and falls back on the older if the newer
// is damaged. An empty commit after a lull, and at the end, makes that cost nothing.
const lull = time.Second

type write struct {
	records []Record
	done    chan error
}

// Put stores all the records or none, and returns when they are on the disk.
func (s *Store) Put(records ...Record) error {
	w := &write{records, make(chan error, 1)}
	select {
	case s.writes <- w:
		return <-w.done
	case <-s.closing:
		return ErrUnwritable
	}
}

// writeAll commits together the writes that came during the last commit, so
// that many games share each wait for the disk. bbolt's own Batch would make a
// lone move wait for company.
func (s *Store) writeAll() {
	quiet := time.NewTimer(lull)
	defer quiet.Stop()
	for {
		select {
		case first := <-s.writes:
			s.commitAll(s.gather(first))
			quiet.Reset(lull)
		case <-quiet.C:
			_ = s.commit(nil) // the records are on the disk already
		case <-s.closing:
			_ = s.commit(nil)
			return
		}
	}
}

func (s *Store) gather(batch ...*write) []*write {
	for {
		select {
		case w := <-s.writes:
			batch = append(batch, w)
		default:
			return batch
		}
	}
}

func (s *Store) commitAll(batch []*write) {
	err := s.commit(batch)
	if err != nil && len(batch) > 1 {
		// There may be room for some.
		for i := range batch {
			s.commitAll(batch[i : i+1])
		}
		return
	}
	switch failed := s.failing.Swap(err != nil); {
	case err != nil && !failed:
		s.log.Error("changes are refused until the store can be written", "file", s.path, "cause", err)
	case err == nil && failed:
		s.log.Info("the store can be written again", "file", s.path)
	}
	if err != nil {
		err = ErrUnwritable
	}
	for _, w := range batch {
		w.done <- err
	}
}

func (s *Store) commit(batch []*write) error {
	if s.sound.Err() != nil {
		return ErrDamaged
	}
	return s.watchForDamage(func() error {
		return s.db.Update(func(tx *bolt.Tx) (err error) {
			for _, w := range batch {
				for _, record := range w.records {
					err = errors.Join(err, record.put(tx))
				}
			}
			return err
		})
	})
}
