// Package message words the errors and warnings of a plan, with the notes that explain them.
package message

import (
	"cmp"
	"slices"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

type Message struct {
	Severity        rule.Severity
	Summary, Detail string
	// Rule is the one whose condition the CLI should quote, if any.
	Rule *rule.Rule
}

// For words the errors and warnings among a stack's verdicts, in order. Warnings that
// share a headline become one, because the CLI would show only the first of them.
func For(stack *policy.Stack, verdicts []policy.Verdict) []Message {
	type draft struct {
		Message
		details, notes []string
	}
	var drafts []*draft
	warnings := map[string]*draft{}
	for i := range verdicts {
		e := explanation{stack, &verdicts[i]}
		if !e.isShown() {
			continue
		}
		severity, headline := rule.Warning, e.headline()
		if e.Outcome == policy.Failed {
			severity = rule.Error
		}
		d, merge := warnings[headline]
		if !merge || severity == rule.Error {
			d = &draft{Message: Message{Severity: severity, Summary: headline, Rule: &e.Rule}}
			drafts = append(drafts, d)
		}
		if severity == rule.Warning {
			warnings[headline] = d
		}
		d.details = append(d.details, shown(e.Details))
		for _, note := range e.notes() {
			if !slices.Contains(d.notes, note) {
				d.notes = append(d.notes, note)
			}
		}
	}

	messages := make([]Message, len(drafts))
	for i, d := range drafts {
		d.Detail = text.JoinParagraphs(append(d.details, d.notes...))
		messages[i] = d.Message
	}
	return messages
}

type explanation struct {
	stack *policy.Stack
	*policy.Verdict
}

// isShown lets no setting hide a rule that is about to fail.
func (e explanation) isShown() bool {
	return e.Condition.V && !e.Quiet && (e.Outcome != policy.Ignored || e.failsSoon())
}

func (e explanation) failsSoon() bool { return policy.IsSoon(e.FailsFrom, e.stack.Now) }

// headline is never blank, which the CLI would report as a bug in the provider.
// It ends in the code, because -compact-warnings shows nothing else.
func (e explanation) headline() string {
	fallback := "Validation failed"
	if e.Outcome != policy.Failed {
		fallback = "Validation warning"
	}
	summary := cmp.Or(shown(e.Summary), fallback)
	switch name, subject, _ := rule.SplitCode(e.Code.V); {
	case e.Code.Is == rule.Unknown:
		return summary + " " + text.Unknown
	case !text.IsBlank(subject):
		return summary + " (" + name + "@" + text.OneLine(subject) + ")"
	case name != "":
		return summary + " (" + name + ")"
	default:
		return summary
	}
}

func shown(written rule.Value[string]) string {
	if written.Is == rule.Unknown {
		return text.Unknown
	}
	return text.Printable(written.V)
}
