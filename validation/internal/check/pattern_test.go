package check

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// list is a setting with well-formed patterns.
func list(name string, texts ...string) List {
	setting := List{Name: name}
	for _, text := range texts {
		pattern, ok := ParsePattern(text)
		if !ok {
			panic("malformed pattern " + text)
		}
		setting.Patterns = append(setting.Patterns, pattern)
	}
	return setting
}

func applies(role Role, r Rule, patterns ...string) answer {
	return list("", patterns...).ask(targetOf(r), role.Outcome()).applies
}

func matchesByRegexp(glob, text string) bool {
	return regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(glob), `\*`, ".*") + `$`).MatchString(text)
}

func TestAPatternMatchesAsARegularExpressionWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(alphabet, label string) string {
			return rapid.StringOfN(rapid.RuneFrom([]rune(alphabet)), 1, 7, -1).Draw(t, label)
		}
		glob, code := draw("aab.**", "code pattern"), draw("aab.", "code")
		if got := applies(WaiveErrors, firing("", "", code), glob) == yes; got != matchesByRegexp(glob, code) {
			t.Fatalf("%s against the code %s gave %t", glob, code, got)
		}
		glob, summary := "a"+draw("a?[\\é\n***", "summary pattern")+"*", "a"+draw("a?[\\é\n*", "summary")+"a"
		if got := applies(WaiveErrors, firing(summary, "", ""), "summary:"+glob) == yes; got != matchesByRegexp(glob, summary) {
			t.Fatalf("%q against the summary %q gave %t", glob, summary, got)
		}
	})
}

func TestAPatternWithASubjectMatchesAsTwoRegularExpressionsWould(t *testing.T) {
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
		rule, nameMatches := firing("", "", name+"@"+subject), matchesByRegexp(nameGlob, name)
		if got := applies(WaiveErrors, rule, nameGlob) == yes; got != nameMatches {
			t.Fatalf("%s against %q gave %t", nameGlob, rule.Code.V, got)
		}
		if _, ok := ParsePattern(nameGlob + "@" + written); ok != (strings.TrimSpace(written) != "") {
			t.Fatalf("the subject %q is accepted: %t", written, ok)
		} else if !ok {
			return
		}
		subject = strings.TrimSpace(subject)
		want := nameMatches && subject != "" && regexp.MustCompile(`(?s)^`+strings.TrimSpace(expression)+`$`).MatchString(subject)
		for _, role := range []Role{Enforce, WaiveErrors} {
			if got := applies(role, rule, nameGlob+"@"+written) == yes; got != want {
				t.Fatalf("%s@%s against %q gave %t", nameGlob, written, rule.Code.V, got)
			}
		}
	})
}

func TestWhatAListAppliesTo(t *testing.T) {
	coded, nameless := firing(" The cidr input, [old]\n", "", "vpc.cidr"), firing("Old", "", "")
	item := firing("", "", "bucket.public@ ops@example.com s3:Get\n")
	lateCode, lateSummary := Rule{Summary: Of("Old"), Code: lateText}, Rule{Summary: lateText, Code: Of("vpc.cidr")}
	for name, c := range map[string]struct {
		patterns       []string
		rule           Rule
		tighter, loose answer
	}{
		"a pattern takes the whole code":                 {[]string{"vpc", "cidr", "VPC.*"}, coded, no, no},
		"a summary is matched trimmed":                   {[]string{"summary:The cidr input, [old]"}, coded, yes, yes},
		"a word joiner in a pattern does not count":      {[]string{"\u2060 summary:*[\u2060old]"}, coded, yes, yes},
		"nor does one in a summary":                      {[]string{"summary:[red]"}, firing("[\u2060red] \u2060", "", ""), yes, yes},
		"a summary pattern does not see the code":        {[]string{"summary:*vpc.cidr*"}, coded, no, no},
		"spaces around the parts do not count":           {[]string{" * ", " ! summary: The cidr* "}, coded, no, no},
		"an exclusion may come first":                    {[]string{"!vpc.*", "*"}, coded, no, no},
		"an exclusion leaves other rules in":             {[]string{"*", "!db.*"}, coded, yes, yes},
		"a bare * tightens a rule with no code":          {[]string{"*"}, nameless, yes, no},
		"so do two":                                      {[]string{"**", "!legacy.*"}, nameless, yes, no},
		"its summary loosens it":                         {[]string{"summary:Old"}, nameless, yes, yes},
		"a name matches whatever the subject":            {[]string{"*.public"}, item, yes, yes},
		"and does not see it":                            {[]string{"*example.com", "bucket.public*s3*"}, item, no, no},
		"a subject is matched whole, and trimmed":        {[]string{"bucket.public@ ops@example.com s3:Get"}, item, yes, yes},
		"a part of it will not do":                       {[]string{"bucket.public@ops", "bucket@*", "*@OPS*"}, item, no, no},
		"an exclusion may name a subject":                {[]string{"*", "!*@ops*"}, item, no, no},
		"an escaped star is no wildcard":                 {[]string{`*@*s3:\*`}, item, no, no},
		"it is a star":                                   {[]string{`*@s3:\*`}, firing("", "", "iam@s3:*"), yes, yes},
		"no subject pattern takes a code without one":    {[]string{"*@*", "vpc.cidr@*"}, coded, no, no},
		"nor one with a blank one":                       {[]string{"*@*"}, firing("", "", "a@ "), no, no},
		"nor a rule with no code":                        {[]string{"*@*"}, nameless, no, no},
		"an @ in a summary is text":                      {[]string{"summary:Ask ops@"}, firing("Ask ops@", "", ""), yes, yes},
		"and so is a backslash":                          {[]string{`summary:C:\*`}, firing(`C:\Users`, "", ""), yes, yes},
		"an unknown code may have the subject":           {[]string{"*@www"}, lateCode, maybe, maybe},
		"an unknown code may match":                      {[]string{"vpc.*"}, lateCode, maybe, maybe},
		"a bare * tightens whatever the code turns into": {[]string{"*"}, lateCode, yes, maybe},
		"an unknown code may be excluded":                {[]string{"summary:Old", "!vpc.*"}, lateCode, maybe, maybe},
		"a sure exclusion does not wait for it":          {[]string{"vpc.*", "!summary:Old"}, lateCode, no, no},
		"an unknown summary may match":                   {[]string{"summary:Old"}, lateSummary, maybe, maybe},
		"a sure match does not wait for it":              {[]string{"summary:Old", "vpc.*"}, lateSummary, yes, yes},
	} {
		if tighter, loose := applies(Enforce, c.rule, c.patterns...), applies(WaiveErrors, c.rule, c.patterns...); tighter != c.tighter || loose != c.loose {
			t.Errorf("%s: got %d and %d", name, tighter, loose)
		}
	}
}

func TestMalformedPatterns(t *testing.T) {
	for _, text := range []string{"", " ", "!", "!!a", "a!", "a b", "a,b", "vpc.?", "summary:", "!summary: ", "Summary:a", "code:a", "é", "a@", "a@ \u2060", "!*@", "@a", "a @b", "é@a"} {
		if _, ok := ParsePattern(text); ok {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestASubjectThatSeemsToRunOnIsFound(t *testing.T) {
	for want, texts := range map[bool][]string{
		true: {
			"security.*@prod-* pci.*", "a@b;pci.*", "a@b; c@d", "a@b # a comment", "a@b,!c", "a@b\t!c", "!a@b, pci.*", "a@b\u00a0pci.*", "a@b c d.*e",
		},
		false: {"*@Zürich Süd", "*@ops@example.com", "a@b, c", "a@b#c", "a@b!", "a@ b.*", "a@v1.*", "a.*", "summary:Ask a@b or c@d"},
	} {
		for _, text := range texts {
			if got := list("", text).Doubts(InArgument, Enforce) != nil; got != want {
				t.Errorf("%q gave %t", text, got)
			}
		}
	}
}

func TestTheFullReportMatchesABareStarAsItsSettingDoes(t *testing.T) {
	p := Policy{
		Settings: Settings{Enforce: list("E", "*"), IgnoreWarnings: list("I", "*"), WaiveErrors: list("W", "*"), PromoteWarnings: list("P", "*")},
		Waivers:  []*Item{waive("*", "")},
	}.with(enforces("*"))
	p.add(FileWaiver, waive("*", ""), "*")
	p.add(FileWaiver, waive("*", ""), "other")
	for code, want := range map[string]string{"": "policy_enforce E P", "a": "policy_enforce E I W P policy_waiver waiver"} {
		var got []string
		for _, match := range p.Matches(firing("", "", code)) {
			got = append(got, match.Setting)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("the code %q matches %q, want %q", code, got, want)
		}
	}
}
