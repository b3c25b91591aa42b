package batch

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
)

// A resume file is a hidden file beside an output, which says what job wrote it and
// where each record ends. That makes an output of any format resumable. It is
// a [description] as one line of JSON, and then an [entry] for each record.
type resumeFile struct {
	file    *os.File
	pending *bufio.Writer
	output  *os.File
	job     description
	earlier *earlierRun
	begun   bool // the files have been changed
}

const resumeVersion = 1

// entry is stored as it stands, with the low byte first.
type entry struct {
	Kind entryKind
	Size uint32
	// Checksum covers the kind and the output, and Source what was read,
	// unless the inputs are files that the description vouches for.
	Checksum, Source uint32
}

const entrySize = 13

type entryKind byte

const (
	headerEntry      entryKind = 'h'
	recordEntry      entryKind = 'r'
	refusalEntry     entryKind = 'x'
	footerEntry      entryKind = 'f' // the job is finished
	provisionalEntry entryKind = 'p' // it and all that follows are to be done again
)

func (s *slot) entryKind() entryKind {
	switch {
	case s.cutShort:
		return provisionalEntry
	case s.Refusal != nil:
		return refusalEntry
	}
	return recordEntry
}

func checksum(kind entryKind, output []byte) uint32 {
	return crc32.Update(uint32(kind), crc32.IEEETable, output)
}

func resumePath(output string) string {
	dir, base := filepath.Split(output)
	return dir + "." + base + ".resume"
}

// openResumeFile changes nothing in an existing one until [resumeFile.begin].
func openResumeFile(f *outFile, job description, earlier *earlierRun) (*resumeFile, error) {
	claimed, err := f.out.Companion(resumePath(f.path()))
	if err != nil {
		return nil, err
	}
	file, err := claimed.Open()
	if err != nil {
		return nil, err
	}
	return &resumeFile{file: file, pending: bufio.NewWriter(file), output: f.file, job: job, earlier: earlier}, nil
}

// begin cuts the output and the resume file after the last record that is kept.
func (l *resumeFile) begin() error {
	l.begun = true
	if err := errors.Join(cut(l.output, l.earlier.outputSize), cut(l.file, l.earlier.resumeSize)); err != nil || l.earlier.resumeSize > 0 {
		return err
	}
	return json.NewEncoder(l.file).Encode(l.job)
}

func cut(file *os.File, size int64) error {
	if end, err := file.Seek(0, io.SeekEnd); err != nil || end == size {
		return err
	}
	_, err := file.Seek(size, io.SeekStart)
	return errors.Join(err, file.Truncate(size))
}

func (l *resumeFile) hasHeader() bool { return l != nil && len(l.earlier.entries) > 0 }

// add leaves any failure for flush to report.
func (l *resumeFile) add(kind entryKind, source uint32, output []byte) {
	if l != nil {
		_ = binary.Write(l.pending, binary.LittleEndian, entry{kind, uint32(len(output)), checksum(kind, output), source})
	}
}

func (l *resumeFile) flush() error {
	if l == nil {
		return nil
	}
	return l.pending.Flush()
}

func (l *resumeFile) copyTo(w io.Writer) error {
	_, err := io.Copy(w, io.NewSectionReader(l.file, 0, math.MaxInt64))
	return err
}

func (l *resumeFile) remove() { _, _ = l.file.Close(), os.Remove(l.file.Name()) }

// readResumeFile returns the resume file of an output, less any entry that is half written.
func readResumeFile(output string) (*earlierRun, error) {
	path := resumePath(output)
	contents, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.New("there is no " + filepath.Base(path) + " beside it to say how it was made")
	}
	line, entries, _ := bytes.Cut(contents, []byte("\n"))
	run := &earlierRun{path: output, resumeSize: int64(len(line)) + 1, entries: make([]entry, len(entries)/entrySize)}
	if json.Unmarshal(line, &run.job) != nil || run.job.Version != resumeVersion || len(line) == len(contents) {
		return nil, errors.New(filepath.Base(path) + " is damaged, or from a newer Kelso")
	}
	_, err = binary.Decode(entries, binary.LittleEndian, run.entries)
	return run, err
}
