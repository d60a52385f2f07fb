package validation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// The report is JSON lines of these two kinds.

type ruleLine struct {
	origin
	Code     *string        `json:"code"`
	Summary  *string        `json:"summary"`
	Details  *string        `json:"details"`
	Severity check.Severity `json:"severity"`
	Outcome  check.Severity `json:"outcome"`
	Setting  *string        `json:"setting"`
	terms
	Matches []match `json:"matches,omitzero"`
}

type patternLine struct {
	origin
	match
	terms
}

type origin struct {
	Time      string `json:"time"`
	Directory string `json:"directory"`
	Type      string `json:"type"`
}

type match struct {
	Setting string `json:"setting"`
	Pattern string `json:"pattern"`
}

// terms are those of a waiver.
type terms struct {
	Reason  *string `json:"reason"`
	Expires *string `json:"expires"`
}

// takes picks the true rules or, for the full report, all of them.
func (r report) takes(v check.Verdict) bool { return v.Condition.V || r.full }

func (r report) addRules(typeName string, verdicts []check.Verdict, policy *check.Policy) diag.Diagnostics {
	if r.path == "" || !slices.ContainsFunc(verdicts, r.takes) {
		return nil
	}
	from, err := newOrigin(typeName)
	var lines bytes.Buffer
	for _, v := range verdicts {
		if !r.takes(v) {
			continue
		}
		line := ruleLine{
			origin: from, Code: known(v.Code), Summary: known(v.Summary),
			Severity: v.Severity, Outcome: v.Outcome, terms: termsOf(cmp.Or(v.By.Waiver, v.Ended)),
		}
		if v.Condition.V {
			line.Details = known(v.Details) // No run would print those of another rule.
		}
		if v.By.Setting != "" {
			line.Setting = &v.By.Setting
		}
		if r.full {
			line.Matches = []match{}
			for _, c := range policy.Patterns(&v.Rule) {
				line.Matches = append(line.Matches, match{c.Setting, c.Pattern})
			}
		}
		addLine(&lines, line)
	}
	return r.write(&lines, err)
}

// addPatterns starts the full report. A pattern that no rule's line names has matched nothing.
func (r report) addPatterns(policy *check.Policy) diag.Diagnostics {
	from, err := newOrigin("pattern")
	var lines bytes.Buffer
	for _, c := range policy.Patterns(nil) {
		addLine(&lines, patternLine{from, match{c.Setting, c.Pattern}, termsOf(c.Waiver)})
	}
	return r.write(&lines, err)
}

func (r report) write(lines *bytes.Buffer, err error) diag.Diagnostics {
	if err == nil && lines.Len() > 0 {
		err = r.append(lines.Bytes())
	}
	return r.failure(err)
}

func addLine[T ruleLine | patternLine](lines *bytes.Buffer, line T) {
	encoder := json.NewEncoder(lines)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(line) // Text always encodes, and a buffer takes all.
}

func newOrigin(typeName string) (origin, error) {
	directory, err := os.Getwd()
	return origin{time.Now().UTC().Format(time.RFC3339), directory, typeName}, err
}

func termsOf(w *check.Waiver) (t terms) {
	if w != nil {
		t.Reason = known(w.Reason)
		if end, ends := w.End(); ends {
			t.Expires = new(end.Format(time.RFC3339))
		}
	}
	return t
}

func known(text check.Value[string]) *string {
	if text.Is != check.Known {
		return nil
	}
	return &text.V
}
