//go:build integration

package plugintest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"golang.org/x/sys/windows"
)

const program, libraryEnding = "kelso.exe", ".dll"

// build leaves that to the Makefile, which is for Linux.
func build() (folder string, err error) {
	if folder = os.Getenv("KELSO_ARCHIVE"); folder == "" {
		return "", errors.New("KELSO_ARCHIVE must name the folder of an unpacked windows-amd64 archive")
	}
	return filepath.Abs(folder)
}

func installFile(source, target string) error { return copyFile(source, target) }

func openLibrary(path string) (uintptr, error) {
	handle, err := windows.LoadLibrary(path)
	return uintptr(handle), err
}

func closeLibrary(handle uintptr) error { return windows.FreeLibrary(windows.Handle(handle)) }

func (l *library) freezeEngines() {
	suspend := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtSuspendProcess")
	l.forEngines(func(engine windows.Handle) { _, _, _ = suspend.Call(uintptr(engine)) })
}

func (l *library) killEngines() (count int) {
	l.forEngines(func(engine windows.Handle) {
		// This fails for a process that is already ending.
		if windows.TerminateProcess(engine, 1) == nil {
			count++
		}
		_, _ = windows.WaitForSingleObject(engine, windows.INFINITE)
	})
	return count
}

// forEngines visits the children that were started from this copy's folder.
func (l *library) forEngines(visit func(windows.Handle)) {
	processes, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		l.t.Fatal(err)
	}
	defer windows.Close(processes)
	entry := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err = windows.Process32First(processes, &entry); err == nil; err = windows.Process32Next(processes, &entry) {
		if int(entry.ParentProcessID) != os.Getpid() {
			continue
		}
		if child, err := windows.OpenProcess(windows.PROCESS_ALL_ACCESS, false, entry.ProcessID); err == nil {
			if strings.HasSuffix(programOf(child), filepath.Join(filepath.Base(filepath.Dir(filepath.Dir(l.path))), "engines", program)) {
				visit(child)
			}
			_ = windows.Close(child)
		}
	}
}

func programOf(process windows.Handle) string {
	path, size := make([]uint16, windows.MAX_LONG_PATH), uint32(windows.MAX_LONG_PATH)
	_ = windows.QueryFullProcessImageName(process, 0, &path[0], &size) // one that has ended has none
	return windows.UTF16ToString(path)
}
