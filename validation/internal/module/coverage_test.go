package module

import (
	"fmt"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/findings"
)

// withCodes has an error for each code.
func withCodes(codes ...string) string {
	var source strings.Builder
	for i, code := range codes {
		fmt.Fprintf(&source, "data \"validation_error\" \"x%d\" {\ncondition = var.on\ncode = %q\n}\n", i, code)
	}
	return source.String()
}

// coverageOf takes lines as "OUTCOME CODE". The outcome both stands for a true line and a false one.
func coverageOf(t *testing.T, lines []string) Coverage {
	var report strings.Builder
	for _, line := range lines {
		outcomes, code, _ := strings.Cut(line, " ")
		for outcome := range strings.FieldsSeq(strings.Replace(outcomes, "both", "error passed", 1)) {
			fmt.Fprintf(&report, `{"severity":"error","outcome":%q,"code":%q,"matches":[]}`+"\n", outcome, code)
		}
	}
	coverage := Coverage{}
	if err := coverage.Read("report", strings.NewReader(report.String())); err != nil {
		t.Fatal(err)
	}
	return coverage
}

func TestARuleIsTestedOnlyIfItsOwnLinesShowItBothWays(t *testing.T) {
	t.Parallel()
	const (
		neverTrue  = "No test shows it true"
		neverFalse = "No test shows it false"
		neverSeen  = "No test shows it true or false"
		alike      = "The reports cannot tell it from another rule"
	)
	module := func(codes ...string) files { return files{"main.tf": withCodes(codes...)} }
	always := "locals { on = 1 < 2 }\n" + strings.Replace(withCodes("a"), "var.on", "local.on", 1)
	for name, test := range map[string]struct {
		files files
		// lines are separated by commas.
		lines string
		want  []string
	}{
		"it was true and false":                 {module("a"), "both a", nil},
		"a rule that is let pass was true":      {module("a"), "warning a,passed a", nil},
		"it was only true":                      {module("a"), "error a,unknown a", []string{"a: " + neverFalse}},
		"it was only false":                     {module("a"), "passed a,unknown a", []string{"a: " + neverTrue}},
		"only other codes have lines":           {module("a.b"), "both a,both a.bc,both aXb,both A.b", []string{"a.b: " + neverSeen}},
		"the lines have another severity":       {files{"a.tf": `data "validation_warning" "x" { code = "a" }`}, "both a", []string{"a: " + neverSeen}},
		"a constant true need not be false":     {files{"a.tf": always}, "error a", nil},
		"but must be true":                      {files{"a.tf": always}, "", []string{"a: " + neverTrue}},
		"and constant for both CLIs":            {files{"a.tofu": always, "a.tf": withCodes("a")}, "error a", []string{"a: " + neverFalse}},
		"a code with no @ fits no subject":      {module("a"), "both a@www,both a@", []string{"a: " + neverSeen}},
		"one subject says nothing of another":   {module("a@max", "a@min"), "both a@min", []string{"a@max: " + neverSeen}},
		"what is computed is any text":          {module("a@${var.x}-${var.y}.z"), "error a@-.z,passed a@1@\n2-3.z", nil},
		"the rest of the subject must fit":      {module("a@${var.x}.z"), "both a@1.zz,both a@1-z,both a", []string{"a@${var.x}.z: " + neverSeen}},
		"a code in full takes its lines first":  {module("a@${var.x}", "a@b"), "both a@b", []string{"a@${var.x}: " + neverSeen}},
		"and leaves the others":                 {module("a@${var.x}", "a@b"), "both a@b,both a@c", nil},
		"a line that fits two proves neither":   {module("a@${var.x}-1", "a@b-${var.x}"), "both a@b-1", []string{"a@${var.x}-1: " + alike, "a@b-${var.x}: " + alike}},
		"their other lines still prove them":    {module("a@${var.x}-1", "a@b-${var.x}"), "both a@b-1,both a@c-1,both a@b-2", nil},
		"subjects that start differently do":    {module("a@b-${var.x}", "a@c-${var.x}"), "both a@b-1,both a@c-1", nil},
		"two with one code are named at once":   {module("a", "a"), "", []string{"a: " + alike, "a: " + alike}},
		"rules of different CLIs share a line":  {files{"a.tf": withCodes("a@${var.x}"), "a.tofu": withCodes("a@${var.y}")}, "both a@1", nil},
		"unless one CLI sees both":              {files{"a.tf": withCodes("a"), "b.tofu": withCodes("a")}, "both a", []string{"a: " + alike, "a: " + alike}},
		"a rule with no code cannot be proven":  {module(""), "both ", []string{": It has no code"}},
		"nor can one with a computed name":      {module("a${var.x}@b"), "both a1@b", []string{"a${var.x}@b: Its code is computed"}},
		"a constant in the name is written out": {files{"a.tf": `locals { p = "a" }` + "\n" + withCodes("${local.p}.b@${var.x}")}, "both a.b@1", nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got []string
			coverage := coverageOf(t, strings.Split(test.lines, ","))
			for _, row := range test.files.read(t).Findings(coverage).Rows[findings.Untested] {
				why, _, _ := strings.Cut(row.Reason, ".")
				got = append(got, row.Code+": "+why)
			}
			requireEqual(t, got, test.want)
		})
	}
}
