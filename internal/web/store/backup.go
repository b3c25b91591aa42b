package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// Only the process that holds a store can copy it whole. Another asks it to with
// an empty file in the folder, which needs no secret and no route. The holder
// removes that when the backup is fresh, or lengthens it if that failed.
const (
	requestName = "backup.request"
	pollEvery   = 250 * time.Millisecond
)

func (s *Store) backupPath() string { return filepath.Join(s.Folder(), BackupName) }

// backupAge keeps a server that is restarted often from putting its backup off for ever.
func (s *Store) backupAge(ifNone time.Duration) time.Duration {
	info, err := os.Stat(s.backupPath())
	if err != nil {
		return ifNone
	}
	return max(time.Since(info.ModTime()), 0)
}

// remedy says what to do about a damaged store.
func (s *Store) remedy() string {
	info, err := os.Stat(s.backupPath())
	if err != nil {
		return "put a backup in its place, or move it away to start afresh"
	}
	return fmt.Sprintf("move it away, and copy %s, of %s, to its name", s.backupPath(), info.ModTime().Format("2006-01-02 15:04"))
}

// backUp checks what it copies, so that damage never replaces a good backup.
func (s *Store) backUp(ctx context.Context) error {
	return s.view(s.db, func(tx *bolt.Tx) error {
		if err := checkRecords(ctx, tx); err != nil {
			return err
		}
		return s.folder.Replace(BackupName, func(w io.Writer) error {
			_, err := tx.WriteTo(w)
			return err
		})
	})
}

func (s *Store) answerRequest(ctx context.Context) {
	request := filepath.Join(s.Folder(), requestName)
	if info, err := os.Stat(request); err != nil || info.Size() > 0 {
		return
	}
	err := s.backUp(ctx)
	if err == nil {
		err = os.Remove(request)
	}
	if err != nil {
		s.log.Error("the backup was not renewed", "cause", err)
		_ = os.Truncate(request, 1) // this needs no room on a full disk
	}
}

// CopyFrom writes the store in a folder, as it is now, to the file out. A server may be running on it.
func CopyFrom(ctx context.Context, folder, out string) error {
	original, backup := filepath.Join(folder, FileName), filepath.Join(folder, BackupName)
	if _, err := os.Stat(original); err != nil {
		return fmt.Errorf("%s holds no store: %w", folder, err)
	}
	files := guard.Guard{Private: true}
	defer files.Close()
	files.Reads(original, backup)
	copied, err := files.Claim(out)
	if err != nil {
		return err
	}
	if err := renewBackup(ctx, folder); err != nil {
		return err
	}
	source, err := os.Open(backup)
	if err != nil {
		return err
	}
	defer source.Close()
	return copied.Replace(func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}

func renewBackup(ctx context.Context, folder string) error {
	request := filepath.Join(folder, requestName)
	if err := os.WriteFile(request, nil, 0o666); err != nil {
		return err
	}
	defer os.Remove(request)
	for ; ctx.Err() == nil; time.Sleep(pollEvery) {
		s, err := Open(folder, slog.New(slog.DiscardHandler))
		if err == nil {
			return errors.Join(s.backUp(ctx), s.Close())
		}
		if !errors.Is(err, ErrInUse) {
			return err
		}
		// On Windows the server could not remove a request that is being read.
		switch answer, err := os.Stat(request); {
		case errors.Is(err, os.ErrNotExist):
			return nil
		case err != nil:
			return err
		case answer.Size() > 0:
			return errors.New("the server could not make a backup: its log says why")
		}
	}
	return ctx.Err()
}
