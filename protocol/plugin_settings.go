package protocol

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/guard"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// settingsHeader begins the settings file. Each line after it is the arguments of a "set".
const settingsHeader = "# Kelso plug-in settings, format 1"

// saveSettings writes only what differs from the defaults, so that those of a
// later release can take effect.
func (p *plugin) saveSettings() error {
	if p.foreignFile != nil {
		return p.foreignFile
	}
	lines := []string{settingsHeader}
	for _, option := range engine.Options() {
		if value, err := p.engine.Option(option.Name); err == nil && value != option.Default {
			lines = append(lines, settingName(option)+" "+value)
		}
	}
	if limit, disabled := p.checkerBoard.suspendedLimit(); disabled {
		lines = append(lines, "max_dbpieces "+limit, "enable_wld 0")
	}
	if p.checkerBoard.solve {
		lines = append(lines, "solve 1")
	}
	if err := os.MkdirAll(filepath.Dir(p.settingsPath), 0o755); err != nil {
		return err
	}
	return guard.WriteBytes(p.settingsPath, []byte(strings.Join(lines, "\n")+"\n"))
}

// restoreSettings applies every line that it can, and names those that it cannot.
func (p *plugin) restoreSettings() error {
	file, err := os.Open(p.settingsPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return p.ignoreSettings(err)
	}
	defer file.Close()

	var problems []error
	for lines := textfile.NewReader(file, textfile.Encoding{}); ; {
		next, err := lines.Next()
		switch text := strings.TrimSpace(next.Text); {
		case err == io.EOF:
			return errors.Join(problems...)
		case errors.As(err, new(*fs.PathError)):
			return p.ignoreSettings(err)
		case err != nil || next.Number == 1 && text != settingsHeader:
			return p.ignoreSettings(fmt.Errorf("it does not begin with %q", settingsHeader))
		case text != "" && !strings.HasPrefix(text, "#"):
			if _, err := p.checkerBoard.set(text); err != nil {
				problems = append(problems, fmt.Errorf("%s:%d: %w", p.settingsPath, next.Number, err))
			}
		}
	}
}

// ignoreSettings keeps a file that could not be read from being replaced.
func (p *plugin) ignoreSettings(cause error) error {
	p.foreignFile = fmt.Errorf("%s is ignored: %w", p.settingsPath, cause)
	return p.foreignFile
}
