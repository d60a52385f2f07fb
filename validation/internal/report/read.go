package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"terraform-provider-validation/validation/internal/check"
)

// Read hands over each line of a report from any version, and stops at the first error, which names the line.
func Read(name string, report io.Reader, take func(number int, line Line)) error {
	lines := bufio.NewScanner(transform.NewReader(report, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), math.MaxInt)
	for number := 1; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		line, err := decode(lines.Bytes())
		if err != nil {
			return fmt.Errorf("%s:%d: the line is damaged, or this is no report: %w", name, number, err)
		}
		take(number, line)
	}
	return lines.Err()
}

func decode(text []byte) (line Line, err error) {
	if err := json.Unmarshal(text, &line); err != nil {
		if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is {
			return line, fmt.Errorf("a JSON %s stands where a report has none", wrong.Value)
		}
		return line, err
	}
	if line.Type == patternType {
		line.Rule, line.Judgement = nil, nil
		if line.Setting == nil || line.Pattern == "" {
			err = errors.New("it lacks its setting or its pattern")
		}
		return line, err
	}
	line.Judgement = cmp.Or(line.Judgement, &Judgement{})
	fired := []check.Outcome{check.Failed, check.Warned, check.Ignored}
	switch {
	case line.Rule == nil || line.Severity != check.Error && line.Severity != check.Warning:
		err = errors.New("it has no severity that a report has")
	case line.Outcome == check.Passed || line.Outcome == check.Pending:
	case !slices.Contains(fired, line.Outcome) || !slices.Contains(fired, *cmp.Or(line.OutcomeWithoutPolicy, &line.Outcome)):
		err = errors.New("it has no outcome that a report has")
	}
	return line, err
}
