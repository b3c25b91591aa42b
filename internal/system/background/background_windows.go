package background

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

func start(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.IDLE_PRIORITY_CLASS | windows.CREATE_NEW_PROCESS_GROUP}
	return command.Start()
}
