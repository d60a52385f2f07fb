package validation

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// report is the file that gets a line for each true rule. With no path there is none.
type report struct{ path string }

type reportLine struct {
	Time      string         `json:"time"`
	Directory string         `json:"directory"`
	Type      string         `json:"type"`
	Code      *string        `json:"code"`
	Summary   *string        `json:"summary"`
	Details   *string        `json:"details"`
	Severity  check.Severity `json:"severity"`
	Outcome   check.Severity `json:"outcome"`
	Setting   *string        `json:"setting"`
}

// probe makes the file, so that a bad path fails the first run and not the first
// one with a true rule, and so that an empty report means that nothing fired.
func (r report) probe() diag.Diagnostics {
	if r.path == "" {
		return nil
	}
	return r.failure(r.append(nil))
}

func (r report) add(typeName string, verdicts []check.Verdict) diag.Diagnostics {
	if r.path == "" || len(verdicts) == 0 {
		return nil
	}
	lines, err := reportLines(typeName, verdicts)
	if err == nil {
		err = r.append(lines)
	}
	return r.failure(err)
}

// append makes one write in append mode, which a local file system keeps whole
// among those of other checks and other processes.
func (r report) append(lines []byte) error {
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

func reportLines(typeName string, verdicts []check.Verdict) ([]byte, error) {
	directory, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	now := time.Now().UTC().Format(time.RFC3339)
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, v := range verdicts {
		line := reportLine{
			Time: now, Directory: directory, Type: typeName,
			Code: known(v.Code), Summary: known(v.Summary), Details: known(v.Details),
			Severity: v.Severity, Outcome: v.Outcome,
		}
		if v.By.Name != "" {
			line.Setting = &v.By.Name
		}
		if err := encoder.Encode(line); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}

func known(text check.Value[string]) *string {
	if text.Is != check.Known {
		return nil
	}
	return &text.V
}
