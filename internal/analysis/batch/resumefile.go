package batch

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// A resumeFile is a hidden file beside an output, which says what job wrote it and
// where each record ends. That makes an output of any format resumable. It is
// a [description] as one line of JSON, and then an [entry] for each record.
type resumeFile struct {
	claimed *guard.File
	file    *os.File // nil until [resumeFile.begin]
	pending *bufio.Writer
	output  *os.File
	job     description
	earlier *earlierRun
}

const resumeVersion = 2

// entry is stored as it stands, with the low byte first.
type entry struct {
	Kind entryKind
	Size uint32
	// Checksum covers the kind and the output, and Source what was read,
	// unless the inputs are files that the description vouches for.
	Checksum, Source uint32
	Nodes            uint64 // that went into the record; not in version 1
}

const entrySize, version1EntrySize = 21, 13

type entryKind byte

const (
	headerEntry      entryKind = 'h'
	recordEntry      entryKind = 'r'
	faultyEntry      entryKind = 'u' // a record that finds fault with its item
	refusalEntry     entryKind = 'x'
	interruptedEntry entryKind = 'p' // it is to be done again
	stopEntry        entryKind = 's' // the footer of a run that was stopped
	footerEntry      entryKind = 'f' // the job is finished
)

// piece is a piece of output with its entry, less what [piece.sealed] adds.
type piece struct {
	entry
	output []byte
}

func (p piece) sealed() entry {
	p.Size, p.Checksum = uint32(len(p.output)), crc32.Update(uint32(p.Kind), crc32.IEEETable, p.output)
	return p.entry
}

func resumePath(output string) string {
	dir, base := filepath.Split(output)
	return dir + "." + base + ".resume"
}

// begin makes the first change to the files: it drops what follows the records
// that are kept, and writes the resume file afresh, in today's version.
func (r *resumeFile) begin() error {
	entries, size := slices.Clone(r.earlier.entries), r.earlier.outputSize
	for _, p := range r.earlier.unsettled {
		entries, size = append(entries, p.sealed()), size+int64(len(p.output))
	}
	err := cut(r.output, size)
	if err == nil {
		err = r.claimed.Replace(func(w io.Writer) error {
			return errors.Join(json.NewEncoder(w).Encode(r.job), binary.Write(w, binary.LittleEndian, entries))
		})
	}
	if err == nil {
		r.file, err = r.claimed.Open()
	}
	if err == nil {
		r.pending = bufio.NewWriter(r.file)
		_, err = r.file.Seek(0, io.SeekEnd)
	}
	return err
}

func cut(file *os.File, size int64) error {
	if end, err := file.Seek(0, io.SeekEnd); err != nil || end == size {
		return err
	}
	_, err := file.Seek(size, io.SeekStart)
	return errors.Join(err, file.Truncate(size))
}

// unsettled returns the records that stand in the files, and that this run has yet to pass.
func (r *resumeFile) unsettled() []piece {
	if r == nil {
		return nil
	}
	return r.earlier.unsettled
}

// settle passes the first unsettled record, with p in its place. The others are
// written again behind it, so that a kill loses none that is still being redone.
func (r *resumeFile) settle(p piece) error {
	earlier, old := r.earlier, r.earlier.unsettled
	start := earlier.outputSize
	earlier.unsettled, earlier.outputSize = old[1:], start+int64(len(p.output))
	if p.sealed() == old[0].sealed() {
		return nil
	}
	end, err := r.file.Seek(0, io.SeekEnd)
	if err := cmp.Or(err, cut(r.output, start), cut(r.file, end-int64(len(old))*entrySize)); err != nil {
		return err
	}
	var output []byte
	for _, p := range append([]piece{p}, old[1:]...) {
		r.add(p)
		output = append(output, p.output...)
	}
	if err = r.flush(); err == nil {
		_, err = r.output.Write(output)
	}
	return err
}

func (r *resumeFile) hasHeader() bool { return r != nil && len(r.earlier.entries) > 0 }

// add leaves any failure for flush to report.
func (r *resumeFile) add(p piece) {
	if r != nil {
		_ = binary.Write(r.pending, binary.LittleEndian, p.sealed())
	}
}

func (r *resumeFile) flush() error {
	if r == nil {
		return nil
	}
	return r.pending.Flush()
}

func (r *resumeFile) copyTo(w io.Writer) error {
	_, err := io.Copy(w, io.NewSectionReader(r.file, 0, math.MaxInt64))
	return err
}

func (r *resumeFile) remove() { _, _ = r.file.Close(), os.Remove(r.claimed.Path()) }

// readResumeFile returns what stands beside an output, less any entry that is half written.
func readResumeFile(output string) (job description, entries []entry, err error) {
	path := resumePath(output)
	contents, err := os.ReadFile(path)
	if err != nil {
		return job, nil, errors.New("there is no " + filepath.Base(path) + " beside it to say how it was made")
	}
	line, stored, ended := bytes.Cut(contents, []byte("\n"))
	if !ended || json.Unmarshal(line, &job) != nil || job.Version < 1 || job.Version > resumeVersion {
		return job, nil, errors.New(filepath.Base(path) + " is damaged, or from a newer Kelso")
	}
	if job.Version == 1 {
		stored = fromVersion1(stored)
	}
	entries = make([]entry, len(stored)/entrySize)
	_, err = binary.Decode(stored, binary.LittleEndian, entries)
	return job, entries, err
}

// fromVersion1 widens entries that counted no nodes. They get the most, so that
// only finished work replaces them. A stopped run's last entry was its footer.
func fromVersion1(stored []byte) (widened []byte) {
	for ; len(stored) >= version1EntrySize; stored = stored[version1EntrySize:] {
		if entryKind(stored[0]) == interruptedEntry && len(stored) == version1EntrySize {
			break
		}
		widened = binary.LittleEndian.AppendUint64(append(widened, stored[:version1EntrySize]...), math.MaxUint64)
	}
	return widened
}
