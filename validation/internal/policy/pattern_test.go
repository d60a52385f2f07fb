package policy_test

import (
	"regexp"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"

	"pgregory.net/rapid"
)

func applies(role policy.Role, r rule.Rule, patterns ...string) policy.Answer {
	return testkit.List("", patterns...).Applies(role, r)
}

func matchesByRegexp(glob, text string) bool {
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(glob), `\*`, ".*") + `$`).MatchString(text)
}

func TestAPatternMatchesAsARegularExpressionWould(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		draw := func(alphabet, label string) string {
			return rapid.StringOfN(rapid.RuneFrom([]rune(alphabet)), 1, 7, -1).Draw(t, label)
		}
		glob, code := draw("aab.**", "code pattern"), draw("aab.", "code")
		if got := applies(policy.WaiveErrors, testkit.Firing("", "", code), glob) == policy.Yes; got != matchesByRegexp(glob, code) {
			t.Fatalf("%s against the code %s gave %t", glob, code, got)
		}
		glob, summary := "a"+draw("a?[\\é\n***", "summary pattern")+"*", "a"+draw("a?[\\é\n*", "summary")+"a"
		if got := applies(policy.WaiveErrors, testkit.Firing(summary, "", ""), "summary:"+glob) == policy.Yes; got != matchesByRegexp(glob, summary) {
			t.Fatalf("%q against the summary %q gave %t", glob, summary, got)
		}
	})
}

func TestAPatternWithASubjectMatchesAsTwoRegularExpressionsWould(t *testing.T) {
	t.Parallel()
	// Each way to write a piece of a subject, and what it matches.
	pieces := map[string]string{"a": "a", "@": "@", " ": " ", "é": "é", `\a`: `\\a`, `\*`: `\*`, "*": ".*"}
	rapid.Check(t, func(t *rapid.T) {
		draw := func(label string, from ...string) []string {
			return rapid.SliceOfN(rapid.SampledFrom(from), 0, 3).Draw(t, label)
		}
		nameGlob := rapid.SampledFrom([]string{"*", "a", "a*", "*.b"}).Draw(t, "name pattern")
		name := rapid.SampledFrom([]string{"a", "a.b", "b"}).Draw(t, "name")
		written, expression := "", ""
		for _, piece := range draw("subject pattern", "a", "*", "*", `\*`, "@", " ", "é", `\a`) {
			written, expression = written+piece, expression+pieces[piece]
		}
		subject := strings.Join(draw("subject", "a", "*", "@", " ", "é", `\a`, "\n"), "")
		r, nameMatches := testkit.Firing("", "", name+"@"+subject), matchesByRegexp(nameGlob, name)
		if got := applies(policy.WaiveErrors, r, nameGlob) == policy.Yes; got != nameMatches {
			t.Fatalf("%s against %q gave %t", nameGlob, r.Code.V, got)
		}
		if _, ok := policy.ParsePattern(nameGlob + "@" + written); ok != (strings.TrimSpace(written) != "") {
			t.Fatalf("the subject %q is accepted: %t", written, ok)
		} else if !ok {
			return
		}
		subject = strings.TrimSpace(subject)
		want := nameMatches && subject != "" && regexp.MustCompile(`(?s)^`+strings.TrimSpace(expression)+`$`).MatchString(subject)
		for _, role := range []policy.Role{policy.Enforce, policy.WaiveErrors} {
			if got := applies(role, r, nameGlob+"@"+written) == policy.Yes; got != want {
				t.Fatalf("%s@%s against %q gave %t", nameGlob, written, r.Code.V, got)
			}
		}
	})
}

func TestWhatAListAppliesTo(t *testing.T) {
	t.Parallel()
	coded, nameless := testkit.Firing(" The cidr input, [old]\n", "", "vpc.cidr"), testkit.Firing("Old", "", "")
	item := testkit.Firing("", "", "bucket.public@ ops@example.com s3:Get\n")
	lateCode, lateSummary := rule.Rule{Summary: rule.Of("Old"), Code: testkit.LateText}, rule.Rule{Summary: testkit.LateText, Code: rule.Of("vpc.cidr")}
	for name, c := range map[string]struct {
		patterns       []string
		rule           rule.Rule
		tighter, loose policy.Answer
	}{
		"a pattern takes the whole code":                 {[]string{"vpc", "cidr", "VPC.*"}, coded, policy.No, policy.No},
		"a summary is matched trimmed":                   {[]string{"summary:The cidr input, [old]"}, coded, policy.Yes, policy.Yes},
		"a word joiner in a pattern does not count":      {[]string{"\u2060 summary:*[\u2060old]"}, coded, policy.Yes, policy.Yes},
		"nor does one in a summary":                      {[]string{"summary:[red]"}, testkit.Firing("[\u2060red] \u2060", "", ""), policy.Yes, policy.Yes},
		"a summary pattern does not see the code":        {[]string{"summary:*vpc.cidr*"}, coded, policy.No, policy.No},
		"spaces around the parts do not count":           {[]string{" * ", " ! summary: The cidr* "}, coded, policy.No, policy.No},
		"an exclusion may come first":                    {[]string{"!vpc.*", "*"}, coded, policy.No, policy.No},
		"an exclusion leaves other rules in":             {[]string{"*", "!db.*"}, coded, policy.Yes, policy.Yes},
		"a bare * tightens a rule with no code":          {[]string{"*"}, nameless, policy.Yes, policy.No},
		"so do two":                                      {[]string{"**", "!legacy.*"}, nameless, policy.Yes, policy.No},
		"its summary loosens it":                         {[]string{"summary:Old"}, nameless, policy.Yes, policy.Yes},
		"a name matches whatever the subject":            {[]string{"*.public"}, item, policy.Yes, policy.Yes},
		"and does not see it":                            {[]string{"*example.com", "bucket.public*s3*"}, item, policy.No, policy.No},
		"a subject is matched whole, and trimmed":        {[]string{"bucket.public@ ops@example.com s3:Get"}, item, policy.Yes, policy.Yes},
		"a part of it will not do":                       {[]string{"bucket.public@ops", "bucket@*", "*@OPS*"}, item, policy.No, policy.No},
		"an exclusion may name a subject":                {[]string{"*", "!*@ops*"}, item, policy.No, policy.No},
		"an escaped star is no wildcard":                 {[]string{`*@*s3:\*`}, item, policy.No, policy.No},
		"it is a star":                                   {[]string{`*@s3:\*`}, testkit.Firing("", "", "iam@s3:*"), policy.Yes, policy.Yes},
		"no subject pattern takes a code without one":    {[]string{"*@*", "vpc.cidr@*"}, coded, policy.No, policy.No},
		"nor one with a blank one":                       {[]string{"*@*"}, testkit.Firing("", "", "a@ "), policy.No, policy.No},
		"nor a rule with no code":                        {[]string{"*@*"}, nameless, policy.No, policy.No},
		"an @ in a summary is text":                      {[]string{"summary:Ask ops@"}, testkit.Firing("Ask ops@", "", ""), policy.Yes, policy.Yes},
		"and so is a backslash":                          {[]string{`summary:C:\*`}, testkit.Firing(`C:\Users`, "", ""), policy.Yes, policy.Yes},
		"an unknown code may have the subject":           {[]string{"*@www"}, lateCode, policy.Maybe, policy.Maybe},
		"an unknown code may match":                      {[]string{"vpc.*"}, lateCode, policy.Maybe, policy.Maybe},
		"a bare * tightens whatever the code turns into": {[]string{"*"}, lateCode, policy.Yes, policy.Maybe},
		"an unknown code may be excluded":                {[]string{"summary:Old", "!vpc.*"}, lateCode, policy.Maybe, policy.Maybe},
		"a sure exclusion does not wait for it":          {[]string{"vpc.*", "!summary:Old"}, lateCode, policy.No, policy.No},
		"an unknown summary may match":                   {[]string{"summary:Old"}, lateSummary, policy.Maybe, policy.Maybe},
		"a sure match does not wait for it":              {[]string{"summary:Old", "vpc.*"}, lateSummary, policy.Yes, policy.Yes},
	} {
		if tighter, loose := applies(policy.Enforce, c.rule, c.patterns...), applies(policy.WaiveErrors, c.rule, c.patterns...); tighter != c.tighter || loose != c.loose {
			t.Errorf("%s: got %d and %d", name, tighter, loose)
		}
	}
}

func TestMalformedPatterns(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", " ", "!", "!!a", "a!", "a b", "a,b", "vpc.?", "summary:", "!summary: ", "Summary:a", "code:a", "é", "a@", "a@ \u2060", "!*@", "@a", "a @b", "é@a"} {
		if _, ok := policy.ParsePattern(text); ok {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestASubjectThatSeemsToRunOnIsFound(t *testing.T) {
	t.Parallel()
	for want, texts := range map[bool][]string{
		true: {
			"security.*@prod-* pci.*", "a@b;pci.*", "a@b; c@d", "a@b # a comment", "a@b,!c", "a@b\t!c", "!a@b, pci.*", "a@b\u00a0pci.*", "a@b c d.*e",
		},
		false: {"*@Zürich Süd", "*@ops@example.com", "a@b, c", "a@b#c", "a@b!", "a@ b.*", "a@v1.*", "a.*", "summary:Ask a@b or c@d"},
	} {
		for _, text := range texts {
			if got := testkit.List("", text).Doubts(policy.InArgument, policy.Enforce) != nil; got != want {
				t.Errorf("%q gave %t", text, got)
			}
		}
	}
}

func TestTheFullReportMatchesABareStarAsItsSettingDoes(t *testing.T) {
	t.Parallel()
	p := testkit.Stack{
		Settings: policy.Settings{policy.Enforce: testkit.List("E", "*"), policy.IgnoreWarnings: testkit.List("I", "*"), policy.WaiveErrors: testkit.List("W", "*"), policy.PromoteWarnings: testkit.List("P", "*")},
		Waivers:  []*policy.Item{testkit.Waive("*", "")},
	}.With(testkit.Enforces("*"))
	p.Add(policy.PolicyWaiver, testkit.Waive("*", ""), "*")
	p.Add(policy.PolicyWaiver, testkit.Waive("*", ""), "other")
	for code, want := range map[string]string{"": "policy_enforce E P", "a": "policy_enforce E I W P policy_waiver waiver"} {
		var got []string
		for _, match := range p.Plain().Matches(testkit.Firing("", "", code)) {
			got = append(got, match.Setting)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("the code %q matches %q, want %q", code, got, want)
		}
	}
}

func TestThePatternForACodeMatchesItAndNoOtherSubject(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		subjects := rapid.StringOfN(rapid.RuneFrom([]rune(`a*\@! `)), 1, 4, -1).Filter(func(s string) bool { return strings.TrimSpace(s) != "" })
		subject, other := subjects.Draw(t, "subject"), subjects.Draw(t, "other")
		for _, text := range []string{subject, other} {
			same := strings.TrimSpace(text) == strings.TrimSpace(subject)
			if got := applies(policy.WaiveErrors, testkit.Firing("", "", "a@"+text), policy.PatternFor("a@"+subject)); (got == policy.Yes) != same {
				t.Fatalf("%q against the subject %q gave %d", policy.PatternFor("a@"+subject), text, got)
			}
			p := policy.New([]*policy.Item{{Stacks: []policy.StackPattern{policy.ParseStack(policy.Literally(subject), false)}, Pattern: testkit.List("", "a").Patterns[0]}})
			if (p.ItemsFor(text) != nil) != same {
				t.Fatalf("%q is wrong about the stack %q", policy.Literally(subject), text)
			}
		}
	})
}
