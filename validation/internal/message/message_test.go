package message

import (
	"fmt"
	"slices"
	"testing"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

func TestMessages(t *testing.T) {
	t.Parallel()
	const (
		promoted = "This warning is reported as an error because STRICT is true."
		demoted  = "This error is reported as a warning because LENIENT is true."
	)
	strict, lenient := testkit.On("STRICT"), testkit.On("LENIENT")
	lateCode := rule.Rule{Condition: rule.Of(true), Summary: rule.Of("a"), Code: testkit.LateText}
	for name, c := range map[string]struct {
		policy   policy.Settings
		severity rule.Severity
		rules    []rule.Rule
		want     []string
	}{
		"false and unknown rules are silent": {
			severity: rule.Error, rules: []rule.Rule{testkit.Passing("a"), testkit.LateRule},
		},
		"unknown text is named": {
			severity: rule.Error, rules: []rule.Rule{{Condition: rule.Of(true), Summary: testkit.LateText, Details: testkit.LateText}},
			want: []string{"error|(known after apply)|(known after apply)"},
		},
		"a blank summary gets a headline, and keeps its code": {
			severity: rule.Warning, rules: []rule.Rule{testkit.Firing(" \n", "", "c")},
			want: []string{"warning|Validation warning (c)|"},
		},
		"a headline ends in the whole code, on one line, so items stay apart": {
			severity: rule.Warning, rules: []rule.Rule{testkit.Firing("a", "", "c@ x@y "), testkit.Firing("a", "", "c@[red]\r\n\x1b"), testkit.Firing("a", "", "c@ ")},
			want: []string{"warning|a (c@x@y)|", "warning|a (c@[\u2060red]\\n\\x1b)|", "warning|a (c)|"},
		},
		"errors that share a summary stay apart": {
			severity: rule.Error, rules: []rule.Rule{testkit.Firing("a", "1", ""), testkit.Firing("a", "2", "")},
			want: []string{"error|a|1", "error|a|2"},
		},
		"warnings merge when they would print the same headline": {
			severity: rule.Warning, rules: []rule.Rule{testkit.Firing("a", "1", ""), testkit.Firing("a", "2", "c"), testkit.Firing(" a ", "", ""), testkit.Firing("a", "4", "")},
			want: []string{"warning|a|1\n\n4", "warning|a (c)|2"},
		},
		"patterns match whole codes, with * for any run and a dot for itself": {
			policy: policy.Settings{policy.IgnoreWarnings: testkit.List("QUIET", "vpc.*", "*.old", "exact")}, severity: rule.Warning,
			rules: []rule.Rule{
				testkit.Firing("a", "", "vpc.x.y"), testkit.Firing("a", "", "vpc."), testkit.Firing("a", "", "db.old"), testkit.Firing("a", "", "exact"),
				testkit.Firing("a", "", "vpcx"), testkit.Firing("a", "", "exactly"), testkit.Firing("a", "", "VPC.x"),
			},
			want: []string{"warning|a (vpcx)|", "warning|a (exactly)|", "warning|a (VPC.x)|"},
		},
		"a warning without a code cannot be ignored": {
			policy: policy.Settings{policy.IgnoreWarnings: testkit.List("QUIET", "*")}, severity: rule.Warning, rules: []rule.Rule{testkit.Firing("a", "", "")},
			want: []string{"warning|a|"},
		},
		"an error cannot be ignored": {
			policy: policy.Settings{policy.IgnoreWarnings: testkit.List("QUIET", "*")}, severity: rule.Error, rules: []rule.Rule{testkit.Firing("a", "", "c")},
			want: []string{"error|a (c)|" + wayOutStart + ":\n  VALIDATION_WAIVE_ERRORS=c"},
		},
		"demoted errors merge, with one note, and still cannot be ignored": {
			policy: policy.Settings{policy.IgnoreWarnings: testkit.List("QUIET", "*"), policy.ErrorsAsWarnings: lenient}, severity: rule.Error,
			rules: []rule.Rule{testkit.Firing("a", "1", "c"), testkit.Firing("a", "2", "c")},
			want:  []string{"warning|a (c)|1\n\n2\n\n" + demoted},
		},
		"promoted warnings stay apart": {
			policy: policy.Settings{policy.WarningsAsErrors: strict}, severity: rule.Warning, rules: []rule.Rule{testkit.Firing("a", "1", ""), testkit.Firing("a", "", "")},
			want: []string{"error|a|1\n\n" + promoted, "error|a|" + promoted},
		},
		"errors_as_warnings wins, and an unchanged severity gets no note": {
			policy: policy.Settings{policy.WarningsAsErrors: strict, policy.ErrorsAsWarnings: lenient}, severity: rule.Warning, rules: []rule.Rule{testkit.Firing("a", "1", "")},
			want: []string{"warning|a|1"},
		},
		"a warning whose unknown code may be ignored is not yet an error": {
			policy: policy.Settings{policy.WarningsAsErrors: strict, policy.IgnoreWarnings: testkit.List("QUIET", "c")}, severity: rule.Warning, rules: []rule.Rule{lateCode},
			want: []string{"warning|a (known after apply)|"},
		},
		"so is one whose unknown code may be waived": {
			policy: policy.Settings{policy.WarningsAsErrors: strict, policy.WaiveErrors: testkit.List("WAIVE", "c")}, severity: rule.Warning, rules: []rule.Rule{lateCode},
			want: []string{"warning|a (known after apply)|"},
		},
		"an error whose unknown code may be waived is still an error": {
			policy: policy.Settings{policy.WaiveErrors: testkit.List("WAIVE", "*")}, severity: rule.Error, rules: []rule.Rule{lateCode},
			want: []string{"error|a (known after apply)|"},
		},
		"a list names itself on the rules that it changed": {
			policy: policy.Settings{policy.PromoteWarnings: testkit.List("PROMOTE", "c")}, severity: rule.Warning, rules: []rule.Rule{testkit.Firing("a", "1", "c"), testkit.Firing("a", "2", "d")},
			want: []string{"error|a (c)|1\n\nThis warning is reported as an error because it matches PROMOTE. The pattern that matched is \"c\".", "warning|a (d)|2"},
		},
		"enforcing an error is noted only where it overrode a waiver": {
			policy: policy.Settings{policy.Enforce: testkit.List("ENFORCE", "*"), policy.WaiveErrors: testkit.List("WAIVE", "c")}, severity: rule.Error,
			rules: []rule.Rule{testkit.Firing("a", "", "c"), testkit.Firing("a", "", "d")},
			want:  []string{"error|a (c)|This error is not reported as a warning because it matches ENFORCE. The pattern that matched is \"*\".", "error|a (d)|"},
		},
		"with nothing ignored, an unknown code delays nothing": {
			policy: policy.Settings{policy.WarningsAsErrors: strict}, severity: rule.Warning, rules: []rule.Rule{lateCode},
			want: []string{"error|a (known after apply)|" + promoted},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			stack := testkit.Stack{Settings: c.policy}.Plain()
			verdicts, _ := stack.Judge(testkit.ListOf(c.severity, c.rules...), policy.ResourcePlan)
			for _, m := range For(stack, verdicts) {
				got = append(got, fmt.Sprintf("%s|%s|%s", m.Severity, m.Summary, m.Detail))
			}
			if !slices.Equal(got, c.want) {
				t.Fatalf("got %q, want %q", got, c.want)
			}
		})
	}
}
