// Package report appends JSON lines to a file, and reads them back. The manual's page on reports has the format.
package report

import (
	"bytes"
	"os"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Report is written by every validator of one provider block. Open it first.
type Report struct {
	Path string
	// Full adds the rules that are not true, and the patterns.
	Full bool
	Now  func() time.Time

	directory string
	// pipe is set if the path is one. It stays open, since its reader would stop at a close.
	pipe *os.File
}

func (r *Report) AddRules(typeName string, form rule.Form, verdicts []policy.Verdict, stack *policy.Stack) error {
	var lines []Line
	for _, v := range verdicts {
		if !v.Condition.V && !r.Full {
			continue
		}
		line := r.newLine(typeName, stack, v.By.Setting)
		line.Rule = &Rule{Form: form, Code: known(v.Code), Severity: v.Severity, Outcome: v.Outcome}
		own := policy.Standing{Outcome: v.Outcome}
		if v.Condition.V {
			line.Summary, line.Details = known(v.Summary), known(v.Details)
			own = v.Case.Standing(stack.Now)
		} else {
			// The CLI prints no text of a rule that does not fire, and such a text may hold a valid secret.
			line.SummaryUnknown = new(v.Summary.Is == rule.Unknown)
		}
		line.Judgement = &Judgement{
			Quiet: v.Quiet, CodeUnknown: new(v.Code.Is == rule.Unknown),
			OutcomeWithoutPolicy: new(own.Outcome), Waivable: new(own.Waivable),
		}
		if v.Named != nil {
			line.Reason, line.Expires = new(text.Excerpt(v.Named.Reason)), endOf(v.Named)
			if v.Named.Kind.IsOfThePolicy() {
				line.ReasonFrom = v.Named.Kind
			}
		}
		if r.Full {
			line.Matches = stack.Matches(v.Rule)
		}
		lines = append(lines, line)
	}
	return write(r, lines...)
}

// AddPatterns starts the full report. A pattern that no rule's line names has matched nothing.
func (r *Report) AddPatterns(stack *policy.Stack) error {
	var lines []Line
	for _, c := range stack.Patterns() {
		line := r.newLine(PatternType, stack, c.Setting)
		line.Pattern = c.Pattern
		if c.Item != nil {
			line.Reason, line.Expires = OrNull(c.Item.Reason), endOf(c.Item)
		}
		lines = append(lines, line)
	}
	return write(r, lines...)
}

func (r *Report) newLine(typeName string, stack *policy.Stack, setting string) Line {
	return Line{Time: r.now(), Directory: r.directory, Stack: OrNull(stack.Name), Type: typeName, Setting: OrNull(setting)}
}

func (r *Report) now() time.Time { return r.Now().UTC().Truncate(time.Second) }

// encode adds a line to a buffer. A directory's name need not be UTF-8.
func encode[T Line | runLine | planLine](buffer *bytes.Buffer, line T) error {
	err := json.MarshalWrite(buffer, line, jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true))
	buffer.WriteByte('\n')
	return err
}

func write[T Line | runLine](r *Report, lines ...T) error {
	if len(lines) == 0 {
		return nil
	}
	var buffer bytes.Buffer
	for _, line := range lines {
		if err := encode(&buffer, line); err != nil {
			return err
		}
	}
	return r.append(buffer.Bytes())
}

func endOf(item *policy.Item) *time.Time {
	if item.End.Equal(policy.Never()) {
		return nil
	}
	return new(item.End)
}

func known(value rule.Value[string]) *string {
	if value.Is != rule.Known {
		return nil
	}
	return &value.V
}

func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
