package store

import (
	"bytes"
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// Keys lists a bucket's keys that begin with a prefix, in order and without it.
func (s *Store) Keys(bucket, prefix string) (keys []string, err error) {
	err = s.view(s.db, func(tx *bolt.Tx) error {
		b := tx.Bucket([]byte(bucket))
		if b == nil {
			return nil
		}
		cursor := b.Cursor()
		for key, _ := cursor.Seek([]byte(prefix)); key != nil && bytes.HasPrefix(key, []byte(prefix)); key, _ = cursor.Next() {
			keys = append(keys, string(key[len(prefix):]))
		}
		return nil
	})
	if errors.Is(err, ErrDamaged) {
		return nil, fmt.Errorf("the server's store is %w", ErrDamaged) // its path is for the log alone
	}
	return keys, err
}

// remove deletes a key, if it is there, and keeps the bucket's count.
func remove(bucket *bolt.Bucket, key []byte) error {
	if bucket.Get(key) == nil {
		return nil
	}
	return errors.Join(bucket.Delete(key), bucket.SetSequence(bucket.Sequence()-1))
}
