package report

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is over three times the line of a rule whose texts are as long as they may be, and all escapes.
const maxLine = 64 << 20

// Read hands over each line of a report from any version, and stops at the first error, which names the line.
func Read(name string, report io.Reader, take func(number int, line Line)) error {
	// The decoder asks for only 4 KiB at a time.
	buffered := bufio.NewReaderSize(report, 256<<10)
	lines := bufio.NewScanner(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), maxLine)
	lines.Split(scanLinesOnce())
	number := 1
	for ; lines.Scan(); number++ {
		// Reports that are joined bring a byte order mark each.
		text := bytes.TrimSpace(bytes.TrimLeft(lines.Bytes(), "\ufeff"))
		if len(text) == 0 {
			continue
		}
		switch line, err := decode(text); {
		case err == nil:
			take(number, line)
		case !errors.Is(err, errLaterType):
			return fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%s:%d: the line is over the limit of %d MiB", name, number, maxLine>>20)
	}
	return lines.Err()
}

// scanLinesOnce is bufio.ScanLines with a memory. That function searches a line from its start
// each time that a little more of it has been read, which takes minutes for a long one.
func scanLinesOnce() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	}
}
