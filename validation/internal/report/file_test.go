//go:build unix

package report

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAReportToAStandardStreamIsRefusedUnderAnyName(t *testing.T) {
	stream, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	must(t, err)
	must(t, os.Symlink(stream.Name(), stream.Name()+".link"))
	null, err := os.Open(os.DevNull)
	must(t, err)
	saved := standardStreams
	standardStreams = []*os.File{null, stream}
	t.Cleanup(func() { standardStreams = saved })

	for path, refused := range map[string]bool{stream.Name() + ".link": true, stream.Name() + ".other": false, os.DevNull: false} {
		if err := (&Report{Path: path}).Open(); (err != nil) != refused || refused && !strings.Contains(err.Error(), "standard streams") {
			t.Errorf("%s gave %v", path, err)
		}
	}
}

func TestAReportGoesIntoAPipeOnlyWhileSomeoneReadsIt(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	r := &Report{Path: path}
	if err := r.Open(); err == nil || !strings.Contains(err.Error(), "a pipe must be open for reading") {
		t.Fatalf("with no reader, got %v", err)
	}

	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	must(t, r.Open())
	const moreThanAPipeHolds = 1 << 20
	read := make(chan error)
	go func() {
		_, err := io.CopyN(io.Discard, reader, moreThanAPipeHolds)
		read <- err
	}()
	must(t, r.append(make([]byte, moreThanAPipeHolds)))
	must(t, <-read)
	must(t, reader.Close())
	if r.append([]byte("lost")) == nil {
		t.Fatal("a write went through after the reader had left")
	}
}
