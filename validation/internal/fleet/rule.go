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
	code, summary string
	// A code or a summary that is unknown is "".
	codeIsUnknown, summaryIsUnknown bool
	isError                         bool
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
	// inRules is set for a rule of validation_rules, which a plan judges only once.
	inRules bool
	copy    copyID
}

// copyID tells the lines of a run that was given twice from those that its plan wrote twice.
type copyID struct{ report, endingsBefore int }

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

func ruleOf(line report.Line, id copyID) rule {
	written := line.AsRule()
	r := rule{
		code: written.Code.V, codeIsUnknown: written.Code.Is == check.Unknown,
		summary: written.Summary.V, summaryIsUnknown: written.Summary.Is == check.Unknown,
		isError: written.Severity == check.Error,
	}
	if line.Outcome == check.Passed {
		return r
	}
	r.verdict = &verdict{outcome: line.Outcome, setting: orEmpty(line.Setting), time: line.Time, inRules: line.Type == report.RulesType, copy: id}
	r.own, _ = line.Standing()
	if line.Reason != nil {
		r.named = &exception{line.KindNamed(), *line.Reason, endOf(line)}
	}
	return r
}

func endOf(line report.Line) time.Time { return cmp.Or(line.Expires, new(check.Never())).UTC() }

func orEmpty(field *string) string { return *cmp.Or(field, new("")) }

// anyRule stands for the rules that a plan may have left out. Every pattern may match it.
var anyRule = rule{codeIsUnknown: true, summaryIsUnknown: true}

func (r rule) isVague() bool { return r.codeIsUnknown || r.summaryIsUnknown }

// isSpared reports whether the rule passed its plan under a waiver or a baseline that was in force.
func (r rule) isSpared() bool {
	return r.named != nil && r.named.end.After(r.time) && r.outcome != check.Failed
}

// core returns the rule as internal/check takes it.
func (r rule) core() check.Rule {
	core := check.Rule{
		Condition: valueOf(r.verdict != nil, r.verdict != nil && r.outcome == check.Pending),
		Code:      valueOf(r.code, r.codeIsUnknown),
		Summary:   valueOf(r.summary, r.summaryIsUnknown),
		Severity:  check.Warning,
	}
	if r.isError {
		core.Severity = check.Error
	}
	return core
}

func valueOf[T bool | string](value T, isUnknown bool) check.Value[T] {
	if isUnknown {
		return check.Value[T]{Is: check.Unknown}
	}
	return check.Of(value)
}
