package testkit

// This file makes reports with the provider's own writer.

import (
	"errors"
	"slices"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/rule"
)

// RuleFrom reads "KIND CODE". The kind is error or warning for a true rule, and else false,
// late or lateError. The code - is none and the code ? is unknown. The summary is the whole text, but
// the kind nameless is a true warning whose summary is unknown.
func RuleFrom(text string) rule.Rule {
	kind, code, _ := strings.Cut(text, " ")
	r := rule.Rule{Severity: rule.Warning, Summary: rule.Of(text), Code: rule.Of(code)}
	r.Condition = rule.Of(kind != "false")
	switch kind {
	case "error":
		r.Severity = rule.Error
	case "nameless":
		r.Summary = LateText
	case "lateError":
		r.Condition, r.Severity = LateBool, rule.Error
	case "late":
		r.Condition = LateBool
	}
	switch code {
	case "-":
		r.Code = rule.Value[string]{}
	case "?":
		r.Code = LateText
	}
	return r
}

// Plan adds the lines of one plan of a stack to a report. It takes rules as RuleFrom does.
func Plan(path string, full bool, stack policy.Stack, rules ...string) error {
	r := &report.Report{Path: path, Full: full, Now: func() time.Time { return stack.Now }}
	err := r.Open()
	if err == nil && full {
		err = r.AddPatterns(&stack)
	}
	var validator rule.Validator
	for _, text := range rules {
		validator.Rules = append(validator.Rules, RuleFrom(text))
	}
	verdicts, _ := stack.Judge(validator, policy.ResourcePlan)
	return errors.Join(err, r.AddRules(report.RulesType, rule.Resource, verdicts, &stack))
}

// In returns a stack that has no settings.
func In(name string) policy.Stack { return policy.Stack{Name: name} }

// Setting returns the stack with a list of patterns in one role.
func Setting(s policy.Stack, role policy.Role, name string, patterns ...string) policy.Stack {
	s.Settings[role] = List(name, patterns...)
	return s
}

// Waiving returns the stack with one more waiver block, whose reason is Ours.
func Waiving(s policy.Stack, pattern, expires string) policy.Stack {
	w := Waive(pattern, expires)
	w.Reason = "Ours"
	s.Waivers = append(slices.Clone(s.Waivers), w)
	return s
}
