package validation

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

// rawConfig is a configReader that has the raw form.
type rawConfig struct{ cty.Value }

func (r rawConfig) GetRawConfig() cty.Value      { return r.Value }
func (rawConfig) GetOk(string) (any, bool)       { return nil, false }
func (rawConfig) GetOkExists(string) (any, bool) { return nil, false }

// describe writes each diagnostic as "severity|summary|detail".
func describe(diags diag.Diagnostics) []string {
	var lines []string
	for _, d := range diags {
		severity := map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning"}[d.Severity]
		lines = append(lines, fmt.Sprintf("%s|%s|%s", severity, d.Summary, d.Detail))
	}
	return lines
}

func firing(summary, details, code string) cty.Value {
	return with(with(ruleValue(cty.True, summary), argDetails, cty.StringVal(details)), argCode, cty.StringVal(code))
}

func TestCheck(t *testing.T) {
	const (
		promoted = "This warning is reported as an error because STRICT is true."
		demoted  = "This error is reported as a warning because LENIENT is true."
	)
	errs, warnings := kinds["validation_errors"], kinds["validation_warnings"]
	lateCode := with(firing("a", "", ""), argCode, lateText)
	for name, c := range map[string]struct {
		policy policy
		kind   kind
		rules  []cty.Value
		want   []string
	}{
		"false and unknown rules are silent": {
			kind: errs, rules: []cty.Value{ruleValue(cty.False, "a"), ruleValue(lateBool, "b")},
		},
		"unknown text is named": {
			kind: errs, rules: []cty.Value{with(with(ruleValue(cty.True, ""), argSummary, lateText), argDetails, lateText)},
			want: []string{"error|(known after apply)|(known after apply)"},
		},
		"a blank summary gets a headline, and keeps its code": {
			kind: warnings, rules: []cty.Value{firing(" \n", "", "c")},
			want: []string{"warning|Validation warning (c)|"},
		},
		"errors that share a summary stay apart": {
			kind: errs, rules: []cty.Value{firing("a", "1", ""), firing("a", "2", "")},
			want: []string{"error|a|1", "error|a|2"},
		},
		"warnings merge when they would print the same headline": {
			kind: warnings, rules: []cty.Value{firing("a", "1", ""), firing("a", "2", "c"), firing(" a ", "", ""), firing("a", "4", "")},
			want: []string{"warning|a|1\n\n4", "warning|a (c)|2"},
		},
		"patterns match whole codes, with * for any run and a dot for itself": {
			policy: policy{ignoreWarnings: []string{"vpc.*", "*.old", "exact"}}, kind: warnings,
			rules: []cty.Value{
				firing("a", "", "vpc.x.y"), firing("a", "", "vpc."), firing("a", "", "db.old"), firing("a", "", "exact"),
				firing("a", "", "vpcx"), firing("a", "", "exactly"), firing("a", "", "VPC.x"),
			},
			want: []string{"warning|a (vpcx)|", "warning|a (exactly)|", "warning|a (VPC.x)|"},
		},
		"a warning without a code cannot be ignored": {
			policy: policy{ignoreWarnings: []string{"*"}}, kind: warnings, rules: []cty.Value{ruleValue(cty.True, "a")},
			want: []string{"warning|a|"},
		},
		"an error cannot be ignored": {
			policy: policy{ignoreWarnings: []string{"*"}}, kind: errs, rules: []cty.Value{firing("a", "", "c")},
			want: []string{"error|a (c)|"},
		},
		"demoted errors merge, with one note, and still cannot be ignored": {
			policy: policy{ignoreWarnings: []string{"*"}, errorsAsWarnings: "LENIENT"}, kind: errs,
			rules: []cty.Value{firing("a", "1", "c"), firing("a", "2", "c")},
			want:  []string{"warning|a (c)|1\n\n2\n\n" + demoted},
		},
		"promoted warnings stay apart": {
			policy: policy{warningsAsErrors: "STRICT"}, kind: warnings, rules: []cty.Value{firing("a", "1", ""), firing("a", "", "")},
			want: []string{"error|a|1\n\n" + promoted, "error|a|" + promoted},
		},
		"errors_as_warnings wins, and an unchanged severity gets no note": {
			policy: policy{warningsAsErrors: "STRICT", errorsAsWarnings: "LENIENT"}, kind: warnings, rules: []cty.Value{firing("a", "1", "")},
			want: []string{"warning|a|1"},
		},
		"a warning whose unknown code may be ignored is not yet an error": {
			policy: policy{warningsAsErrors: "STRICT", ignoreWarnings: []string{"c"}}, kind: warnings, rules: []cty.Value{lateCode},
			want: []string{"warning|a (known after apply)|"},
		},
		"with nothing ignored, an unknown code delays nothing": {
			policy: policy{warningsAsErrors: "STRICT"}, kind: warnings, rules: []cty.Value{lateCode},
			want: []string{"error|a (known after apply)|" + promoted},
		},
		"policy does not soften a refusal": {
			policy: policy{errorsAsWarnings: "LENIENT"}, kind: errs, rules: []cty.Value{ruleValue(cty.NullVal(cty.Bool), "a")},
			want: []string{`error|Missing required argument|The argument "error[0].condition" is required, but it is null.`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, diags := c.kind.check(rawConfig{configOf(c.kind, c.rules...)}, c.policy)
			if got := describe(diags); !slices.Equal(got, c.want) {
				t.Fatalf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestTriggered(t *testing.T) {
	k := kinds["validation_warnings"]
	yes, no, late := firing("a", "", "c"), ruleValue(cty.False, "a"), ruleValue(lateBool, "a")
	for name, c := range map[string]struct{ config, want cty.Value }{
		"no rules are false":                 {configOf(k), cty.False},
		"false rules are false":              {configOf(k, no, no), cty.False},
		"an ignored rule still counts":       {configOf(k, no, yes), cty.True},
		"one true rule outweighs an unknown": {configOf(k, late, yes), cty.True},
		"an unknown rule leaves it open":     {configOf(k, no, late), lateBool},
		"an unknown block leaves it open":    {configOf(k, cty.UnknownVal(ruleType)), lateBool},
		"an unknown list leaves it open":     {with(configOf(k), k.block, unknownAll), lateBool},
		"unknown text does not":              {configOf(k, with(no, argSummary, lateText)), cty.False},
	} {
		result, diags := k.check(rawConfig{c.config}, policy{ignoreWarnings: []string{"*"}})
		if got := result.triggered(); !got.RawEquals(c.want) || len(diags) > 0 {
			t.Errorf("%s: got %#v and %q", name, got, describe(diags))
		}
	}
}

func TestPrintable(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"white space is trimmed":         {"\n\t a \r\n", "a"},
		"CRLF becomes LF":                {"a\r\nb\nc", "a\nb\nc"},
		"a lone carriage return shows":   {"a\rb", `a\rb`},
		"C0, DEL and C1 controls show":   {"a\x00\x08\x1b\x7f\u009b\u0085b", `a\x00\b\x1b\x7f\u009b\u0085b`},
		"all bidirectional controls too": {"\u061c\u200e\u200f\u202a\u202e\u2066\u2069", `\u061c\u200e\u200f\u202a\u202e\u2066\u2069`},
		"tabs, verbs and quotes survive": {"a\t%s %!d ${x} \\n ' \"\x1b", "a\t%s %!d ${x} \\n ' \"\\x1b"},
		"any language survives":          {"日本語 שלום می\u200cخواهم 👩\u200d💻\x1b", "日本語 שלום می\u200cخواهم 👩\u200d💻\\x1b"},
	} {
		if got := printable(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	k := kinds["validation_errors"]
	fine, full := ruleValue(cty.False, "a"), strings.Repeat("z", 1<<20)
	large := ruleValue(cty.False, full)
	for name, c := range map[string]struct {
		rules []cty.Value
		want  string
	}{
		"text of 1 MiB passes":       {[]cty.Value{firing(full, full, "")}, ""},
		"a longer summary does not":  {[]cty.Value{fine, ruleValue(cty.False, full+"z")}, `"error[1].summary" has 1048577 bytes, and the limit is 1 MiB`},
		"nor longer details":         {[]cty.Value{firing("a", full+"z", "")}, `"error[0].details" has 1048577 bytes`},
		"nor a longer code":          {[]cty.Value{firing("a", "", full+"z")}, `"error[0].code" has 1048577 bytes`},
		"10,000 rules pass":          {slices.Repeat([]cty.Value{fine}, 10_000), ""},
		"10,001 do not":              {slices.Repeat([]cty.Value{fine}, 10_001), `10001 "error" blocks, and the limit is 10,000`},
		"a list of 64 MiB passes":    {slices.Repeat([]cty.Value{large}, 64), ""},
		"a larger one does not":      {append(slices.Repeat([]cty.Value{large}, 64), fine), "the limit for one list is 64 MiB"},
		"a null summary is missing":  {[]cty.Value{with(fine, argSummary, nullText)}, `"error[0].summary" is required`},
		"a code has its alphabet":    {[]cty.Value{firing("a", "", "Az09_.-")}, ""},
		"a wildcard is no code":      {[]cty.Value{firing("a", "", "vpc.*")}, `"error[0].code" is "vpc.*"`},
		"a code cannot end a line":   {[]cty.Value{firing("a", "", "vpc\n")}, `is "vpc\n"`},
		"a bad code is not repeated": {[]cty.Value{firing("a", "", "\x1b"+full[1:])}, `is "\x1bzzz`},
	} {
		got := strings.Join(describe(k.refuse(configOf(k, c.rules...))), "\n")
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) || len(got) > 300 {
			t.Errorf("%s: got %.400q, want %q", name, got, c.want)
		}
	}
}
