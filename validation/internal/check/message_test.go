package check

import (
	"fmt"
	"slices"
	"testing"
)

func TestMessages(t *testing.T) {
	const (
		promoted = "This warning is reported as an error because STRICT is true."
		demoted  = "This error is reported as a warning because LENIENT is true."
	)
	strict, lenient := on("STRICT"), on("LENIENT")
	lateCode := Rule{Condition: Of(true), Summary: Of("a"), Code: lateText}
	for name, c := range map[string]struct {
		policy   Settings
		severity Severity
		rules    []Rule
		want     []string
	}{
		"false and unknown rules are silent": {
			severity: Error, rules: []Rule{passing("a"), late},
		},
		"unknown text is named": {
			severity: Error, rules: []Rule{{Condition: Of(true), Summary: lateText, Details: lateText}},
			want: []string{"error|(known after apply)|(known after apply)"},
		},
		"a blank summary gets a headline, and keeps its code": {
			severity: Warning, rules: []Rule{firing(" \n", "", "c")},
			want: []string{"warning|Validation warning (c)|"},
		},
		"a headline ends in the whole code, on one line, so items stay apart": {
			severity: Warning, rules: []Rule{firing("a", "", "c@ x@y "), firing("a", "", "c@[red]\r\n\x1b"), firing("a", "", "c@ ")},
			want: []string{"warning|a (c@x@y)|", "warning|a (c@[\u2060red]\\n\\x1b)|", "warning|a (c)|"},
		},
		"errors that share a summary stay apart": {
			severity: Error, rules: []Rule{firing("a", "1", ""), firing("a", "2", "")},
			want: []string{"error|a|1", "error|a|2"},
		},
		"warnings merge when they would print the same headline": {
			severity: Warning, rules: []Rule{firing("a", "1", ""), firing("a", "2", "c"), firing(" a ", "", ""), firing("a", "4", "")},
			want: []string{"warning|a|1\n\n4", "warning|a (c)|2"},
		},
		"patterns match whole codes, with * for any run and a dot for itself": {
			policy: Settings{IgnoreWarnings: list("QUIET", "vpc.*", "*.old", "exact")}, severity: Warning,
			rules: []Rule{
				firing("a", "", "vpc.x.y"), firing("a", "", "vpc."), firing("a", "", "db.old"), firing("a", "", "exact"),
				firing("a", "", "vpcx"), firing("a", "", "exactly"), firing("a", "", "VPC.x"),
			},
			want: []string{"warning|a (vpcx)|", "warning|a (exactly)|", "warning|a (VPC.x)|"},
		},
		"a warning without a code cannot be ignored": {
			policy: Settings{IgnoreWarnings: list("QUIET", "*")}, severity: Warning, rules: []Rule{firing("a", "", "")},
			want: []string{"warning|a|"},
		},
		"an error cannot be ignored": {
			policy: Settings{IgnoreWarnings: list("QUIET", "*")}, severity: Error, rules: []Rule{firing("a", "", "c")},
			want: []string{"error|a (c)|"},
		},
		"demoted errors merge, with one note, and still cannot be ignored": {
			policy: Settings{IgnoreWarnings: list("QUIET", "*"), ErrorsAsWarnings: lenient}, severity: Error,
			rules: []Rule{firing("a", "1", "c"), firing("a", "2", "c")},
			want:  []string{"warning|a (c)|1\n\n2\n\n" + demoted},
		},
		"promoted warnings stay apart": {
			policy: Settings{WarningsAsErrors: strict}, severity: Warning, rules: []Rule{firing("a", "1", ""), firing("a", "", "")},
			want: []string{"error|a|1\n\n" + promoted, "error|a|" + promoted},
		},
		"errors_as_warnings wins, and an unchanged severity gets no note": {
			policy: Settings{WarningsAsErrors: strict, ErrorsAsWarnings: lenient}, severity: Warning, rules: []Rule{firing("a", "1", "")},
			want: []string{"warning|a|1"},
		},
		"a warning whose unknown code may be ignored is not yet an error": {
			policy: Settings{WarningsAsErrors: strict, IgnoreWarnings: list("QUIET", "c")}, severity: Warning, rules: []Rule{lateCode},
			want: []string{"warning|a (known after apply)|"},
		},
		"so is one whose unknown code may be waived": {
			policy: Settings{WarningsAsErrors: strict, WaiveErrors: list("WAIVE", "c")}, severity: Warning, rules: []Rule{lateCode},
			want: []string{"warning|a (known after apply)|"},
		},
		"an error whose unknown code may be waived is still an error": {
			policy: Settings{WaiveErrors: list("WAIVE", "*")}, severity: Error, rules: []Rule{lateCode},
			want: []string{"error|a (known after apply)|"},
		},
		"a list names itself on the rules that it changed": {
			policy: Settings{PromoteWarnings: list("PROMOTE", "c")}, severity: Warning, rules: []Rule{firing("a", "1", "c"), firing("a", "2", "d")},
			want: []string{"error|a (c)|1\n\nThis warning is reported as an error because it matches PROMOTE. The pattern that matched is \"c\".", "warning|a (d)|2"},
		},
		"enforcing an error is noted only where it overrode a waiver": {
			policy: Settings{Enforce: list("ENFORCE", "*"), WaiveErrors: list("WAIVE", "c")}, severity: Error,
			rules: []Rule{firing("a", "", "c"), firing("a", "", "d")},
			want:  []string{"error|a (c)|This error is not reported as a warning because it matches ENFORCE. The pattern that matched is \"*\".", "error|a (d)|"},
		},
		"with nothing ignored, an unknown code delays nothing": {
			policy: Settings{WarningsAsErrors: strict}, severity: Warning, rules: []Rule{lateCode},
			want: []string{"error|a (known after apply)|" + promoted},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			verdicts, _ := (&Policy{Settings: c.policy}).Judge(listOf(c.severity, c.rules...), ResourcePlan)
			for _, m := range Messages(verdicts) {
				got = append(got, fmt.Sprintf("%s|%s|%s", m.Severity, m.Summary, m.Detail))
			}
			if !slices.Equal(got, c.want) {
				t.Fatalf("got %q, want %q", got, c.want)
			}
		})
	}
}
