// Package background starts programs that get only the processor time that others leave.
package background

import "os/exec"

// Start starts a command at the lowest priority. The terminal's Ctrl-C does not reach it.
func Start(command *exec.Cmd) error { return start(command) }
