package store

import (
	"context"
	"time"

	bolt "go.etcd.io/bbolt"
)

// Maintain finishes the check of a large store, and renews the backup when
// [CopyFrom] asks and at intervals, unless every is zero. It returns nil when ctx
// ends, or the cause as soon as anything finds the store damaged.
func (s *Store) Maintain(ctx context.Context, every time.Duration) error {
	if s.unchecked {
		// Damage shows below, and the only other error is the end of ctx.
		_ = s.view(s.db, func(tx *bolt.Tx) error { return checkRecords(ctx, tx) })
	}
	var due <-chan time.Time
	if every > 0 {
		due = time.After(every - s.backupAge(every))
	}
	for poll := time.Tick(pollEvery); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-s.sound.Done():
			return context.Cause(s.sound)
		case <-poll:
			s.answerRequest(ctx)
		case <-due:
			if err := s.backUp(ctx); err != nil && ctx.Err() == nil {
				s.log.Error("the backup was not renewed", "cause", err)
			}
			due = time.After(every)
		}
	}
}
