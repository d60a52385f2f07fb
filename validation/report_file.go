package validation

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// standardStreams is taken at start-up, since serving puts other pipes in these variables.
var standardStreams = []*os.File{os.Stdout, os.Stderr}

// report is the file that gets a line for each true rule. With no path there is none.
type report struct {
	path string
	// full adds the other rules, and the patterns.
	full bool
	// pipe is set if the path is one. It stays open, since its reader would stop at a close.
	pipe *os.File
}

// openReport makes the file, so that a bad path fails the first run and not the first
// one with a true rule, and so that an empty report means that nothing fired.
func openReport(path string) (r report, diags diag.Diagnostics) {
	if r.path = path; path == "" {
		return r, nil
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && path != os.DevNull && isStandardStream(info):
		err = errors.New("a provider's standard streams belong to the plugin protocol, so the lines would be lost")
	case err == nil && info.Mode()&fs.ModeNamedPipe != 0:
		r.pipe, err = openPipe(path)
	default:
		err = r.append(nil)
	}
	return r, r.failure(err)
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
// among those of other checks and other processes.
func (r report) append(lines []byte) error {
	if r.pipe != nil {
		_, err := r.pipe.Write(lines)
		return err
	}
	file, err := os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(lines)
	return errors.Join(err, file.Close())
}

func (r report) failure(err error) diag.Diagnostics {
	if err == nil {
		return nil
	}
	return errorAt(nil, "Cannot write the report",
		"%s is %q: %v. Set it to a file that you can write, in a folder that exists, or leave it empty.", envReport, r.path, err)
}
