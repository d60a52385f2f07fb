package policyfile

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"terraform-provider-validation/validation/internal/check"
)

const clean = `enforce:
  - security.*
  - "!security.tls"
waivers:
  - rule: security.public@Zürich
    stack: shop/prod   # a comment
    reason: The web site, SEC-142
    expires: 2027-03-31
    quiet: true
  - rule: pci.*
    stack: "*"
    reason: 142
    expires: never
`

// read describes a policy as it applies to a stack, or returns the error.
func read(content, stack string) string {
	file, err := Parse([]byte(content))
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, c := range (&check.Policy{File: file, Stack: stack}).Patterns() {
		w, end := c.Item, "never"
		if w.Kind == check.FileEnforce {
			parts = append(parts, c.Pattern)
			continue
		}
		if at, ends := w.End(); ends {
			end = at.Format(time.RFC3339)
		}
		parts = append(parts, fmt.Sprintf("%s (%s) %s", w.Pattern.Text, w.Reason, end))
	}
	return strings.Join(parts, "; ")
}

func utf16(order unicode.Endianness) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
	return encoded
}

func TestAFileIsReadAsPeopleSaveIt(t *testing.T) {
	const want = "security.*; !security.tls; security.public@Zürich (The web site, SEC-142) 2027-03-31T00:00:00Z; pci.* (142) never"
	const json = `{"enforce": ["security.*", "!security.tls"], "waivers": [
	{"rule": "security.public@Z\u00fcrich", "stack": "shop\/prod", "reason": "The web site, SEC-142", "expires": "2027-03-31", "quiet": true},
	{"rule": "pci.*", "stack": "*", "reason": "142", "expires": "never"}]}`
	for name, content := range map[string]string{
		"clean": clean, "with a byte order mark": "\ufeff" + clean, "with CRLF": strings.ReplaceAll(clean, "\n", "\r\n"),
		"as UTF-16": utf16(unicode.LittleEndian), "big-endian too": utf16(unicode.BigEndian),
		"as JSON": json, "as JSON with a byte order mark": "\ufeff" + json,
		"with a decomposed accent": strings.ReplaceAll(clean, "ü", "u\u0308"), "between document markers": "---\n" + clean + "...\n",
		"with an anchor and a merge": strings.NewReplacer("- rule: security", "- &first\n    rule: security", "- rule: pci.*", "- <<: *first\n    quiet: false\n    rule: pci.*").Replace(clean),
	} {
		if got := read(content, "shop/prod"); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
	if got := read("enforce: [&a a.*]\nwaivers: [{rule: *a, stack: '*', reason: *a, expires: never}]", ""); got != "a.*; a.* (a.*) never" {
		t.Errorf("an alias gave %s", got)
	}
}

func TestEitherKeyMayBeEmptyOrMissing(t *testing.T) {
	for content, want := range map[string]string{"enforce: [a]": "a", "enforce: [a]\nwaivers:\n": "a", "waivers:": "", "enforce: []": "", "waivers: []": ""} {
		if got := read(content, ""); got != want {
			t.Errorf("%q gave %q", content, got)
		}
	}
}

func TestAWaiverAppliesOnlyToItsStacks(t *testing.T) {
	for pattern, stacks := range map[string]map[string]bool{
		"*":         {"": true, "a/b": true},
		"shop/*":    {"shop/prod": true, "shop/a/b": true, "shop": false, "myshop/prod": false, "": false},
		"shop/prod": {"shop/prod": true, "shop/prod2": false, "Shop/prod": false, "*": false, "": false},
		`a\*`:       {"a*": true, "ab": false},
	} {
		for stack, want := range stacks {
			if got := read("waivers: [{rule: a, stack: '"+pattern+"', reason: Why, expires: never}]", stack); got != map[bool]string{true: "a (Why) never"}[want] {
				t.Errorf("%s against %q gave %q", pattern, stack, got)
			}
		}
	}
}

func TestAFileThatIsWrongIsRefusedWithItsLineInEveryStack(t *testing.T) {
	edit := func(old, replacement string) string { return strings.Replace(clean, old, replacement, 1) }
	for name, c := range map[string]struct{ content, want string }{
		"an empty file":              {"", "line 1: the policy has neither enforce nor waivers"},
		"only a comment":             {"# enforce: [a]\n", "line 1: the policy has neither"},
		"an empty object":            {"{}", "line 1: the policy has neither"},
		"an error page":              {"404 Not Found\n", "line 1: there must be keys and values here. The file's keys are enforce and waivers."},
		"a bare list of waivers":     {"- rule: a\n", "line 1: there must be keys and values here"},
		"a second document":          {clean + "---\nenforce: [b]\n", "line 14: a second document starts"},
		"even a broken one":          {clean + "---\n[", "line 16: this is not YAML"},
		"a null enforce":             {"waivers: []\nenforce:\n# - a\n", "line 2: enforce is null"},
		"enforce as one text":        {"enforce: a, b", "line 1: enforce is not a list"},
		"waivers as one waiver":      {"waivers:\n  rule: a\n", "line 2: waivers is not a list"},
		"a blank pattern":            {edit("- security.*", "-"), "line 2: an item of enforce is blank or null"},
		"a malformed pattern":        {edit("security.*", "a.* b.*"), `line 2: enforce holds "a.* b.*"`},
		"only exclusions":            {edit("  - security.*\n", ""), "line 2: every pattern of enforce starts with !"},
		"a misspelt key":             {edit("enforce", "enforced"), `line 1: the key "enforced" is unknown`},
		"a key in capitals":          {edit("waivers", "Waivers"), `line 4: the key "Waivers" is unknown`},
		"a misspelt key of a waiver": {edit("expires: never", "expiry: never"), `line 13: the key "expiry" is unknown. Each item of waivers has`},
		"a key that stands twice":    {clean + "enforce: []\n", `line 14: the key "enforce" stands in line 1 already`},
		"a rule line commented out":  {edit("  - rule: pci.*", "  # - rule: pci.*"), `line 11: the key "stack" stands in line 6 already`},
		"a waiver with no rule":      {edit("rule: pci.*\n    ", ""), "line 10: the waiver lacks rule"},
		"with no stack":              {edit("    stack: \"*\"\n", ""), "line 10: the waiver lacks stack"},
		"with no reason":             {edit("    reason: 142\n", ""), "line 10: the waiver lacks reason"},
		"with no end":                {edit("    expires: never\n", ""), "line 10: the waiver lacks expires"},
		"with nothing at all":        {clean + "  -\n", "line 14: the waiver lacks rule"},
		"a waiver that is a text":    {clean + "  - pci.*\n", "line 14: there must be keys and values here. Each item of waivers"},
		"a null end":                 {edit("never", "null"), "line 13: expires is blank or null"},
		"a blank stack":              {edit(`"*"`, `" "`), "line 11: stack is blank or null"},
		"a reason that is a comment": {edit("142\n    expires: never", "#142\n    expires: never"), "line 12: reason is blank or null"},
		"a list of stacks":           {edit(`"*"`, "[a, b]"), "line 11: YAML does not read stack as one text"},
		"a date that does not exist": {edit("03-31", "02-29"), `line 8: expires is "2027-02-29", which does not exist`},
		"a waiver of an exclusion":   {edit("pci.*", `"!pci.*"`), `line 10: rule is "!pci.*", an exclusion`},
		"quiet with no end":          {clean + "    quiet: true\n", "line 14: quiet is true, but the waiver has no end"},
		"quiet as a text":            {edit("quiet: true", "quiet: very"), "line 9: quiet is neither true nor false"},
		"bytes that are no text":     {edit("ü", "\xfc"), "this is not YAML"},
	} {
		if got := read(c.content, "other"); !strings.Contains(got, c.want) || strings.Contains(got, "policyfile.") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAPatternThatYAMLTakesForATagOrAnAliasAsksForQuotes(t *testing.T) {
	for _, pattern := range []string{"*", "*.old", "*@www", "*old", "!legacy.*", "! legacy", "!*@www", "!summary:Old name", "!a@b", "summary: Old"} {
		for _, layout := range []string{"enforce:\n  - a\n  - %s\n", "enforce:\n  [a,\n  %s]\n", "waivers:\n  - stack: a\n    rule: %s\n    reason: Why\n    expires: never\n"} {
			if got := read(fmt.Sprintf(layout, pattern), ""); !strings.HasPrefix(got, "line 3: ") || !strings.Contains(got, "put it in quotes") {
				t.Errorf("%q in %q gave %q", pattern, layout, got)
			}
		}
	}
}

// BenchmarkGrowth reports the time to read 50,000 waivers as a multiple of that for 5,000.
func BenchmarkGrowth(b *testing.B) {
	seconds := func(waivers, times int) float64 {
		content := []byte("waivers:\n")
		for i := range waivers {
			content = fmt.Appendf(content, "  - rule: bucket.public@item-%d\n    stack: stack-%d\n    reason: Ticket %[1]d\n    expires: 2040-01-01\n", i, i%100)
		}
		start := time.Now()
		for range times {
			if _, err := Parse(content); err != nil {
				b.Fatal(err)
			}
		}
		return time.Since(start).Seconds() / float64(times)
	}
	var small, large float64
	for b.Loop() {
		small, large = small+seconds(5_000, 10), large+seconds(50_000, 1)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(large/small, "50000/5000")
}
