//go:build unix

package validation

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
	client{t: t}.must(err)
	client{t: t}.must(os.Symlink(stream.Name(), stream.Name()+".link"))
	null, err := os.Open(os.DevNull)
	client{t: t}.must(err)
	saved := standardStreams
	standardStreams = []*os.File{null, stream}
	t.Cleanup(func() { standardStreams = saved })

	for path, refused := range map[string]bool{stream.Name() + ".link": true, stream.Name() + ".other": false, os.DevNull: false} {
		if _, diags := openReport(path); strings.Contains(strings.Join(describe(diags), ""), "standard streams") != refused || diags.HasError() != refused {
			t.Errorf("%s gave %q", path, describe(diags))
		}
	}
}

func TestAReportGoesIntoAPipeOnlyWhileSomeoneReadsIt(t *testing.T) {
	c, path := client{t: t}, filepath.Join(t.TempDir(), "pipe")
	c.must(syscall.Mkfifo(path, 0o600))
	if _, diags := openReport(path); !strings.Contains(strings.Join(describe(diags), ""), "a pipe must be open for reading") {
		t.Fatalf("with no reader, got %q", describe(diags))
	}

	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	c.must(err)
	r, diags := openReport(path)
	const moreThanAPipeHolds = 1 << 20
	read := make(chan error)
	go func() {
		_, err := io.CopyN(io.Discard, reader, moreThanAPipeHolds)
		read <- err
	}()
	if err := r.append(make([]byte, moreThanAPipeHolds)); err != nil || diags != nil {
		t.Fatalf("with a reader, got %v and %q", err, describe(diags))
	}
	c.must(<-read)
	c.must(reader.Close())
	if r.append([]byte("lost")) == nil {
		t.Fatal("a write went through after the reader had left")
	}
}
