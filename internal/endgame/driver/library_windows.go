package driver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// longestPath leaves the library room for a file's name. It does not check its buffers.
const longestPath = 200

// library is the DLL, with the folder that it is to read. It is never unloaded.
type library struct {
	identify, open uintptr
	dir            *byte
}

// Identify returns the owner and the range of the tables, with nothing to look up.
func (f Files) Identify() (*Source, error) {
	_, source, err := f.load()
	return source, err
}

// Open opens the tables of up to so many pieces. With ten that may take a minute.
func (f Files) Open(pieces int, cacheBytes int64) (*Source, error) {
	l, source, err := f.load()
	if err != nil {
		return nil, err
	}
	source.Pieces = min(source.Pieces, pieces)
	h, err := l.share(request{f, source.Pieces, max(cacheBytes>>20, 1)})
	if err != nil {
		return nil, err
	}
	source.Lookup, source.Close = h.lookup, h.release
	return source, nil
}

func (f Files) load() (l library, source *Source, err error) {
	path, err := f.findLibrary()
	if err != nil {
		return l, nil, err
	}
	module, err := windows.LoadLibraryEx(path, 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	if err != nil {
		return l, nil, fmt.Errorf("%s cannot be loaded as a 64-bit library: %w", path, err)
	}
	l.identify, _ = windows.GetProcAddress(module, "egdb_identify")
	l.open, _ = windows.GetProcAddress(module, "egdb_open")
	if l.identify == 0 || l.open == 0 {
		return l, nil, fmt.Errorf("%s is not Kingsrow's driver: it lacks egdb_identify or egdb_open", path)
	}
	if l.dir, err = narrowPath(f.Dir); err != nil {
		return l, nil, err
	}
	source, err = l.recognise()
	return l, source, err
}

// findLibrary looks beside the program, and in CheckerBoard's folder. It never
// looks among the tables or in the working directory, where anybody might leave a DLL.
func (f Files) findLibrary() (string, error) {
	if f.Library != "" {
		return filepath.Abs(f.Library)
	}
	var folders []string
	if program, err := os.Executable(); err == nil {
		home := filepath.Dir(program)
		if folders = append(folders, home); strings.EqualFold(filepath.Base(home), "engines") {
			folders = append(folders, filepath.Dir(home))
		}
	}
	for _, name := range []string{"ProgramFiles(x86)", "ProgramFiles"} {
		if programs := os.Getenv(name); programs != "" {
			folders = append(folders, filepath.Join(programs, "CheckerBoard"))
		}
	}
	for _, folder := range folders {
		path := filepath.Join(folder, libraryName)
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", errors.New("its tables need " + libraryName + ", which is neither beside Kelso nor in CheckerBoard's folder: name it with EndgameDriver")
}

// narrowPath spells a folder in the system's code page, as the library takes it.
func narrowPath(dir string) (*byte, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	wide, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return nil, err
	}
	const systemCodePage = 0
	narrow := make([]byte, longestPath+1)
	convert := windows.NewLazySystemDLL("kernel32.dll").NewProc("WideCharToMultiByte")
	length, _, _ := convert.Call(systemCodePage, 0, uintptr(unsafe.Pointer(wide)), ^uintptr(0), uintptr(unsafe.Pointer(&narrow[0])), uintptr(len(narrow)), 0, 0)
	if int32(length) == 0 || strings.Contains(windows.ByteSliceToString(narrow), "?") {
		return nil, fmt.Errorf("the driver takes only a path of up to %d letters, all of this system's language", longestPath)
	}
	return &narrow[0], nil
}

// recognise takes no lock, so it never waits for an opening: egdb_identify only sums a file.
func (l library) recognise() (*Source, error) {
	var kind, pieces int32
	failed, _, _ := syscall.SyscallN(l.identify, uintptr(unsafe.Pointer(l.dir)), uintptr(unsafe.Pointer(&kind)), uintptr(unsafe.Pointer(&pieces)))
	if int32(failed) != 0 {
		return nil, errors.New("the driver knows no tables there: they are damaged, or newer than it is")
	}
	var source Source
	switch kind { // EGDB_TYPE in the library's header
	case 2:
		source = Source{Owner: "Cake's", Side: 4}
	case 3:
		source = Source{Owner: "Chinook's", Side: 4}
	case 4, 9, 13:
		source = Source{Owner: "Kingsrow's", Side: 5}
	default:
		return nil, fmt.Errorf("its tables, of the driver's type %d, hold distances or Italian draughts, and not the values of American checkers", kind)
	}
	source.Pieces = min(int(pieces), 2*source.Side)
	return &source, nil
}
