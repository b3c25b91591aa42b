package match

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// OpenLog opens a file for [Config.Log]. It refuses the record of any match,
// which could not be resumed with other lines at its end.
func OpenLog(files *guard.Guard, name string) (*os.File, error) {
	log, err := files.Log(name)
	if err != nil {
		return nil, err
	}
	if existing := record.OpenOrdinary(name); existing != nil {
		defer existing.Close()
		if beginning, _ := io.ReadAll(io.LimitReader(existing, int64(len(record.Head)))); string(beginning) == record.Head {
			_ = log.Close()
			return nil, fmt.Errorf("%s is the record of a match: give the log a file of its own", name)
		}
	}
	return log, nil
}

func (m *Match) logger(worker int, name string) client.Logger {
	if m.config.Log == nil {
		return nil
	}
	return func(mark byte, line string) {
		m.logMutex.Lock()
		defer m.logMutex.Unlock()
		fmt.Fprintf(m.config.Log, "%s %d %s %c %s\n", time.Now().Format("15:04:05.000000"), worker, name, mark, line)
	}
}
