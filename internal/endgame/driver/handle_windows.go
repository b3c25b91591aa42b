package driver

import (
	"fmt"
	"strings"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/kelso-checkers/kelso/board"
)

// process stands for the library's own global state, of which a process has one
// however many engines it runs. Calls go in one at a time: opening rewrites
// tables that lookups read, and a lookup may lose its block to another thread's.
var process struct {
	sync.Mutex
	handles map[request]*handle
	message string // the last that the library logged
}

// logMessage is called from within the library, so the lock is held.
var logMessage = syscall.NewCallback(func(text *byte) uintptr {
	process.message = strings.Join(strings.Fields(windows.BytePtrToString(text)), " ")
	return 0
})

// request is what is to be opened.
type request struct {
	Files
	pieces   int
	cacheMiB int64
}

// functions is the beginning of EGDB_DRIVER, the record that egdb_open returns.
type functions struct{ lookup, _, _, _, close uintptr }

// handle is open tables. Engines share it, as the index of ten pieces alone takes hundreds of megabytes.
type handle struct {
	request
	functions *functions // nil once closed
	users     int
	fault     error
	// position is here because a goroutine's stack may move while the library logs.
	position struct{ black, white, kings uint32 }
}

func (l library) share(r request) (*handle, error) {
	process.Lock()
	defer process.Unlock()
	h := process.handles[r]
	if h == nil {
		const bitForEachSquare = 0 // EGDB_NORMAL, which is Kelso's own order
		process.message = ""
		address, _, _ := syscall.SyscallN(l.open, bitForEachSquare, uintptr(r.pieces), uintptr(r.cacheMiB), uintptr(unsafe.Pointer(l.dir)), logMessage)
		if address == 0 {
			return nil, fmt.Errorf("the driver cannot open its tables: %q", process.message)
		}
		h = &handle{request: r, functions: *(**functions)(unsafe.Pointer(&address))}
		if process.handles == nil {
			process.handles = map[request]*handle{}
		}
		process.handles[r] = h
	}
	h.users++
	return h, nil
}

func (h *handle) release() {
	process.Lock()
	defer process.Unlock()
	if h.users--; h.users == 0 {
		_, _, _ = syscall.SyscallN(h.functions.close, uintptr(unsafe.Pointer(h.functions)))
		h.functions = nil
		delete(process.handles, h.request)
	}
}

func (h *handle) lookup(p board.Position, cachedOnly bool) (Answer, error) {
	process.Lock()
	defer process.Unlock()
	if h.functions == nil || h.fault != nil {
		return Unavailable, h.fault
	}
	var conditional uintptr
	if cachedOnly {
		conditional = 1
	}
	h.position.black, h.position.white, h.position.kings = p.Pieces(board.Black), p.Pieces(board.White), p.Kings()
	process.message = ""
	answer, _, _ := syscall.SyscallN(h.functions.lookup, uintptr(unsafe.Pointer(h.functions)), uintptr(unsafe.Pointer(&h.position)), uintptr(p.Turn()), conditional)
	// A lookup logs only failures, and may go on to answer from a block that it could not read.
	if process.message != "" {
		h.fault = fmt.Errorf("the driver reports %q", process.message)
		return Unavailable, h.fault
	}
	return Answer(answer), nil
}
