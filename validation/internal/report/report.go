// Package report appends JSON lines to a file: one for each true rule and, in the
// full report, one for each other rule and each pattern.
package report

import (
	"bytes"
	"encoding/json"
	"os"
	"time"

	"terraform-provider-validation/validation/internal/check"
)

// Report is written by every check of one provider block. Open it first.
type Report struct {
	Path string
	// Full adds the rules that are not true, and the patterns.
	Full bool
	Now  func() time.Time

	directory string
	// pipe is set if the path is one. It stays open, since its reader would stop at a close.
	pipe *os.File
}

type ruleLine struct {
	origin
	Code     *string        `json:"code"`
	Summary  *string        `json:"summary"`
	Details  *string        `json:"details"`
	Severity check.Severity `json:"severity"`
	Outcome  check.Outcome  `json:"outcome"`
	Setting  *string        `json:"setting"`
	waiverFields
	Quiet   bool    `json:"quiet"`
	Matches []match `json:"matches,omitzero"`
}

type patternLine struct {
	origin
	match
	waiverFields
}

type origin struct {
	Time      string  `json:"time"`
	Directory string  `json:"directory"`
	Stack     *string `json:"stack"`
	Type      string  `json:"type"`
}

type match struct {
	Setting string `json:"setting"`
	Pattern string `json:"pattern"`
}

// waiverFields are null in a line that is about no waiver.
type waiverFields struct {
	Reason  *string    `json:"reason"`
	Expires *time.Time `json:"expires"`
}

// AddRules writes the lines of one check.
func (r *Report) AddRules(typeName string, verdicts []check.Verdict, policy *check.Policy) error {
	var lines []ruleLine
	from := r.origin(typeName, policy)
	for _, v := range verdicts {
		if !v.Condition.V && !r.Full {
			continue
		}
		line := ruleLine{
			origin: from, Code: known(v.Code), Summary: known(v.Summary),
			Severity: v.Severity, Outcome: v.Outcome, Setting: orNull(v.By.Setting, v.By.Setting != ""), Quiet: v.Quiet,
		}
		if v.Condition.V {
			// The CLI never prints the details of a rule that is not true, so the report does not reveal them.
			line.Details = known(v.Details)
		}
		if v.Named != nil {
			line.waiverFields = waiverFields{new(check.Excerpt(v.Named.Reason)), v.Named.End()}
		}
		if r.Full {
			line.Matches = []match{}
			for _, c := range policy.Matches(v.Rule) {
				line.Matches = append(line.Matches, match{c.Setting, check.Excerpt(c.Pattern)})
			}
		}
		lines = append(lines, line)
	}
	return write(r, lines)
}

// AddPatterns starts the full report. A pattern that no rule's line names has matched nothing.
func (r *Report) AddPatterns(policy *check.Policy) error {
	var lines []patternLine
	for _, c := range policy.Patterns() {
		line := patternLine{origin: r.origin("pattern", policy), match: match{c.Setting, c.Pattern}}
		if c.Item != nil && c.Item.Kind != check.FileEnforce {
			line.waiverFields = waiverFields{&c.Item.Reason, c.Item.End()}
		}
		lines = append(lines, line)
	}
	return write(r, lines)
}

func write[T ruleLine | patternLine](r *Report, lines []T) error {
	if len(lines) == 0 {
		return nil
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, line := range lines {
		_ = encoder.Encode(line) // Text always encodes, and a buffer takes all.
	}
	return r.append(text.Bytes())
}

func (r *Report) origin(typeName string, policy *check.Policy) origin {
	return origin{r.Now().UTC().Format(time.RFC3339), r.directory, orNull(policy.Stack, policy.Stack != ""), typeName}
}

func known(text check.Value[string]) *string { return orNull(text.V, text.Is == check.Known) }

func orNull(text string, exists bool) *string {
	if !exists {
		return nil
	}
	return &text
}
