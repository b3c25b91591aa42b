//go:build !unix && !windows

package background

import "os/exec"

func start(command *exec.Cmd) error { return command.Start() }
