//go:build unix

package client

import (
	"os/exec"
	"syscall"
)

// startFamily starts a command and returns a function that kills it with its
// descendants. They get a process group of their own, which also keeps the
// terminal's Ctrl-C from looking like a crash.
func startFamily(command *exec.Cmd) (kill func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(command.SysProcAttr)
	if err := command.Start(); err != nil {
		return nil, err
	}
	group := command.Process.Pid
	return func() { _ = syscall.Kill(-group, syscall.SIGKILL) }, nil
}
