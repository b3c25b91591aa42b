package store

import (
	"context"
	"os"
	"time"

	bolt "go.etcd.io/bbolt"
)

const quickToCopy = 32 << 20

// Maintain finishes the check of a large store, and renews the backup when
// [CopyFrom] asks and at intervals, unless every is zero. It returns nil when ctx
// ends, or the cause as soon as anything finds the store damaged. A store that is
// quick to copy is then backed up once more, since one person's runs are often shorter than an interval.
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
			if info, err := os.Stat(s.path); err == nil && info.Size() <= quickToCopy && every > 0 {
				s.renew(context.WithoutCancel(ctx))
			}
			return nil
		case <-s.sound.Done():
			return context.Cause(s.sound)
		case <-poll:
			s.answerRequest(ctx)
		case <-due:
			s.renew(ctx)
			due = time.After(every)
		}
	}
}

func (s *Store) renew(ctx context.Context) {
	if err := s.backUp(ctx); err != nil && ctx.Err() == nil {
		s.log.Error("the backup was not renewed", "cause", err)
	}
}
