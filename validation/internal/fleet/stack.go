package fleet

import (
	"cmp"
	"fmt"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/report"
)

// stackID has a directory only for lines that have no stack.
type stackID struct{ name, directory string }

func (id stackID) label() string { return cmp.Or(id.name, id.directory) }

// stack is what the reports say of one stack's plan.
type stack struct {
	stackID
	rules    []rule
	patterns []pattern

	ruleFailed bool
	// short is set if the plan did not write the full report.
	short bool
	// vague is set if a rule that is not false has an unknown code or summary.
	vague bool
	// obstacle names the first line that cannot be judged again.
	obstacle error
}

// rule is kept small, since a fleet can have a million, and most of them are false.
type rule struct {
	code, summary check.Value[string]
	severity      check.Severity
	// verdict is nil for a rule that is false.
	*verdict
}

// verdict is what a plan made of a rule that is true or unknown.
type verdict struct {
	outcome check.Outcome
	own     check.Standing
	setting string
	// named is the waiver or the baseline that the message named, and has no text.
	named *pattern
	// namedInForce is whether it was in force on the day of the plan.
	namedInForce bool
	time         time.Time
}

// pattern is one that a plan read. Its end is check.Never unless it is a waiver or a baseline.
type pattern struct {
	setting, text, reason string
	end                   time.Time
}

func (s *stack) add(line report.Line) {
	terms := pattern{orEmpty(line.Setting), line.Pattern, orEmpty(line.Reason), cmp.Or(line.Expires, new(check.Never())).UTC()}
	if line.Rule == nil {
		s.patterns = append(s.patterns, terms)
		return
	}
	written := line.AsRule()
	r := rule{code: written.Code, summary: written.Summary, severity: written.Severity}
	if line.Outcome != check.Passed {
		r.verdict = &verdict{outcome: line.Outcome, setting: terms.setting, time: line.Time}
		r.own, _ = line.Standing()
		if line.Reason != nil {
			r.named, r.namedInForce = new(terms), terms.end.After(line.Time)
		}
		s.vague = s.vague || r.isVague()
	}
	s.rules = append(s.rules, r)
	s.ruleFailed = s.ruleFailed || line.Outcome == check.Failed
	s.short = s.short || line.Matches == nil
}

// problemWith says why a line cannot be judged again, or returns "".
func (s *stack) problemWith(line report.Line) string {
	if s.name == "" {
		return fmt.Sprintf("the line has no stack. Plan %s again, with VALIDATION_STACK set and provider 0.4.0 or later", s.directory)
	}
	if line.Rule == nil {
		return ""
	}
	if _, ok := line.Standing(); !ok {
		return fmt.Sprintf("the line lacks the fields by which it is judged again. Plan %s again, with provider 0.4.0 or later", s.name)
	}
	return ""
}

// mayHideRules reports whether the stack may have true rules that the reports lack.
func (s *stack) mayHideRules() bool { return s.ruleFailed || s.short || s.rules == nil }

// firing yields the rules that are true or unknown.
func (s *stack) firing(yield func(rule) bool) {
	for _, r := range s.rules {
		if r.verdict != nil && !yield(r) {
			return
		}
	}
}

func (r rule) isVague() bool { return r.code.Is == check.Unknown || r.summary.Is == check.Unknown }

// core returns the rule as internal/check takes it.
func (r rule) core() check.Rule {
	condition := check.Of(r.verdict != nil)
	if r.verdict != nil && r.outcome == check.Pending {
		condition = check.Value[bool]{Is: check.Unknown}
	}
	return check.Rule{Condition: condition, Code: r.code, Summary: r.summary, Severity: r.severity}
}

func orEmpty(field *string) string {
	if field == nil {
		return ""
	}
	return *field
}
