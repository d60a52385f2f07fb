package report

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
)

// standardStreams is taken at start-up, since serving puts other pipes in these variables.
var standardStreams = []*os.File{os.Stdout, os.Stderr}

// Open makes the file, so that a bad path fails the first run and not the first
// one with a true rule, and so that an empty report means that nothing fired.
func (r *Report) Open() (err error) {
	if r.directory, err = os.Getwd(); err != nil {
		return err
	}
	switch info, err := os.Stat(r.Path); {
	case err == nil && r.Path != os.DevNull && isStandardStream(info):
		return errors.New("a provider's standard streams belong to the plugin protocol, so the lines would be lost")
	case err == nil && info.Mode()&fs.ModeNamedPipe != 0:
		r.pipe, err = openPipe(r.Path)
		return err
	default:
		return r.append(nil)
	}
}

func isStandardStream(file fs.FileInfo) bool {
	return slices.ContainsFunc(standardStreams, func(stream *os.File) bool {
		info, err := stream.Stat()
		return err == nil && os.SameFile(file, info)
	})
}

// openPipe looks for a reader first, for which a plain open would wait. It does not
// write through that first file, which on macOS would fail whenever the pipe is full.
func openPipe(path string) (*os.File, error) {
	probe, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, fmt.Errorf("a pipe must be open for reading before the run starts: %w", err)
	}
	pipe, err := os.OpenFile(path, os.O_WRONLY, 0)
	return pipe, errors.Join(err, probe.Close())
}

// append makes one write in append mode, which a local file system keeps whole
// among those of other validators and other processes.
func (r *Report) append(lines []byte) error {
	if r.pipe != nil {
		_, err := r.pipe.Write(lines)
		return err
	}
	file, err := os.OpenFile(r.Path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if endsInMidLine(file) {
		lines = append([]byte("\n"), lines...)
	}
	_, err = file.Write(lines)
	return errors.Join(err, file.Close())
}

// endsInMidLine reports whether the last line was cut off, as by a full disk.
func endsInMidLine(file *os.File) bool {
	reader, err := os.Open(file.Name())
	if err != nil {
		return false // A report need not be readable.
	}
	defer reader.Close() //nolint:errcheck // Nothing was written.
	size, _ := reader.Seek(0, io.SeekEnd)
	last := make([]byte, 1)
	if _, err := reader.ReadAt(last, size-1); err != nil || last[0] == '\n' {
		return false
	}
	// The line may be another validator's, still being written. An empty write waits for that one.
	_, _ = file.Write(nil)
	later, _ := reader.Seek(0, io.SeekEnd)
	return later == size
}
