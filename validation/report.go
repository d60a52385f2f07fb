package validation

import (
	"bytes"
	"encoding/json"
	"os"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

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
		if v.By.Setting != "" {
			line.Setting = &v.By.Setting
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
