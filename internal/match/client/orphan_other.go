//go:build unix && !linux

package client

import "syscall"

// dieWithParent can do nothing here: an orphan learns of it from the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
