package web

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/kelso-checkers/kelso/internal/web/store"
)

// OpenOwnStore opens the store in the user's own folder for games. While another
// server has that, it takes the first free one of its numbered neighbours. If
// none can be written, the games go to a temporary folder, with a warning.
func OpenOwnStore(log *slog.Logger) (*store.Store, error) {
	home, err := os.UserConfigDir()
	if err != nil {
		return openTemporary(log, err)
	}
	for number, name := 2, "games"; ; number, name = number+1, fmt.Sprint("games-", number) {
		folder := filepath.Join(home, "kelso", name)
		data, err := store.Open(folder, log)
		if errors.Is(err, store.ErrInUse) {
			continue
		}
		// A store that is there but refused must not be passed over in silence.
		if _, absent := os.Stat(filepath.Join(folder, store.FileName)); err != nil && absent != nil {
			return openTemporary(log, err)
		}
		return data, err
	}
}

func openTemporary(log *slog.Logger, cause error) (*store.Store, error) {
	folder, err := os.MkdirTemp("", "kelso-games-")
	if err != nil {
		return nil, fmt.Errorf("%w: name a folder for the games with --data", cause)
	}
	log.Warn("games are kept in a temporary folder; name another with --data", "folder", folder, "cause", cause)
	return store.Open(folder, log)
}
