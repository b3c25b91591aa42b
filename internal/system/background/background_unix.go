//go:build unix

package background

import (
	"os/exec"
	"syscall"
)

const nicest = 19

func start(command *exec.Cmd) error {
	// Linux keeps a priority for each thread, and only a group's reaches them all.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return err
	}
	_ = syscall.Setpriority(syscall.PRIO_PGRP, command.Process.Pid, nicest) // it may have ended already
	return nil
}
