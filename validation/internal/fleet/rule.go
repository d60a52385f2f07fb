package fleet

// This file holds what is kept of a report's line.

import (
	"cmp"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/report"
)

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
	time    time.Time
	// named is the waiver or the baseline that the message named, or nil.
	named *exception
}

// exception is a waiver or a baseline, as the line of a rule tells of it.
type exception struct {
	// kind is "" if the line does not say.
	kind   check.Kind
	reason string
	end    time.Time
}

// pattern is one that a plan read. Only a waiver or a baseline has a reason and an end.
type pattern struct {
	setting, text, reason string
	end                   time.Time
}

func patternOf(line report.Line) pattern {
	return pattern{*line.Setting, line.Pattern, orEmpty(line.Reason), endOf(line)}
}

func ruleOf(line report.Line) rule {
	written := line.AsRule()
	r := rule{code: written.Code, summary: written.Summary, severity: written.Severity}
	if line.Outcome == check.Passed {
		return r
	}
	r.verdict = &verdict{outcome: line.Outcome, setting: orEmpty(line.Setting), time: line.Time}
	r.own, _ = line.Standing()
	if line.Reason != nil {
		r.named = &exception{line.KindNamed(), *line.Reason, endOf(line)}
	}
	return r
}

func endOf(line report.Line) time.Time { return cmp.Or(line.Expires, new(check.Never())).UTC() }

func orEmpty(field *string) string { return *cmp.Or(field, new("")) }

// anyRule stands for the rules that a plan may have left out. Every pattern may match it.
var anyRule = rule{code: check.Value[string]{Is: check.Unknown}, summary: check.Value[string]{Is: check.Unknown}}

func (r rule) isVague() bool { return r.code.Is == check.Unknown || r.summary.Is == check.Unknown }

// core returns the rule as internal/check takes it.
func (r rule) core() check.Rule {
	condition := check.Of(r.verdict != nil)
	if r.verdict != nil && r.outcome == check.Pending {
		condition = check.Value[bool]{Is: check.Unknown}
	}
	return check.Rule{Condition: condition, Code: r.code, Summary: r.summary, Severity: r.severity}
}
