// Package report appends JSON lines to a file, and reads them back. There is one for
// each true rule and, in the full report, one for each other rule and each pattern.
// The record command adds one that says how the plan ended.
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

// AddRules writes the lines of one check.
func (r *Report) AddRules(typeName string, verdicts []check.Verdict, policy *check.Policy) error {
	var lines []Line
	for _, v := range verdicts {
		if !v.Condition.V && !r.Full {
			continue
		}
		line := r.newLine(typeName, policy, v.By.Setting)
		line.Rule = &Rule{Code: known(v.Code), Summary: known(v.Summary), Severity: v.Severity, Outcome: v.Outcome}
		line.Judgement = &Judgement{
			Quiet: v.Quiet, OutcomeWithoutPolicy: new(v.Own.Outcome), Waivable: new(v.Own.Waivable), CodeUnknown: new(v.Code.Is == check.Unknown),
		}
		if v.Condition.V {
			// The CLI never prints the details of a rule that is not true, so the report does not reveal them.
			line.Details = known(v.Details)
		}
		if v.Named != nil {
			line.Reason, line.Expires = new(check.Excerpt(v.Named.Reason)), v.Named.End()
			if v.Named.Kind.IsOfThePolicy() {
				line.ReasonFrom = v.Named.Kind
			}
		}
		if r.Full {
			line.Matches = []Match{}
			for _, c := range policy.Matches(v.Rule) {
				line.Matches = append(line.Matches, Match{c.Setting, check.Excerpt(c.Pattern)})
			}
		}
		lines = append(lines, line)
	}
	return r.write(lines)
}

// AddPatterns starts the full report. A pattern that no rule's line names has matched nothing.
func (r *Report) AddPatterns(policy *check.Policy) error {
	var lines []Line
	for _, c := range policy.Patterns() {
		line := r.newLine(PatternType, policy, c.Setting)
		line.Pattern = c.Pattern
		if c.Item != nil {
			line.Reason, line.Expires = OrNull(c.Item.Reason), c.Item.End()
		}
		lines = append(lines, line)
	}
	return r.write(lines)
}

func (r *Report) newLine(typeName string, policy *check.Policy, setting string) Line {
	return Line{Time: r.now(), Directory: r.directory, Stack: OrNull(policy.Stack), Type: typeName, Setting: OrNull(setting)}
}

func (r *Report) now() time.Time { return r.Now().UTC().Truncate(time.Second) }

func newEncoder(text *bytes.Buffer) *json.Encoder {
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	return encoder
}

func (r *Report) write(lines []Line) error {
	if len(lines) == 0 {
		return nil
	}
	var text bytes.Buffer
	encoder := newEncoder(&text)
	for _, line := range lines {
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return r.append(text.Bytes())
}

func known(text check.Value[string]) *string {
	if text.Is != check.Known {
		return nil
	}
	return &text.V
}

// OrNull returns what JSON writes as null for a text that is empty.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
