package policyfile

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func edited(old, replacement string) string { return strings.Replace(clean, old, replacement, 1) }

// enforcing is a policy whose one item of enforce has these keys, in line 2.
func enforcing(keys string) string { return "enforce:\n  - {" + keys + "}\n" }

func TestAFileThatIsWrongIsRefusedWithItsLine(t *testing.T) {
	t.Parallel()
	const baseline = "baseline:\n  - {rule: a, stack: b, reason: Why, %s}\n"
	for name, c := range map[string]struct{ content, want string }{
		"an empty file":              {"", "line 1: the file is empty, as after a failed download or a > in a shell. If it is not needed, delete it."},
		"only a comment":             {"# enforce: [a]\n", "line 1: the file is empty"},
		"only a marker":              {"---\n", "line 1: the file is empty"},
		"an empty object":            {"{}", "line 1: the policy has no enforce, waivers or baseline"},
		"only a contact":             {"contact: Us", "line 1: the policy has no enforce"},
		"an error page":              {"404 Not Found\n", "line 1: there must be keys and values here. The file's keys are enforce, waivers"},
		"a bare list of waivers":     {"- rule: a\n", "line 1: there must be keys and values here"},
		"a second document":          {clean + "---\nenforce: [b]\n", "line 14: a second document starts"},
		"even after an empty one":    {clean + "---\n---\nenforce: [b]\n", "line 15: a second document starts"},
		"even a broken one":          {clean + "---\n[", "line 16: this is not YAML"},
		"a null enforce":             {"waivers: []\nenforce:\n# - a\n", "line 2: enforce is null"},
		"enforce as one text":        {"enforce: a, b", "line 1: enforce is not a list"},
		"waivers as one waiver":      {"waivers:\n  rule: a\n", "line 2: waivers is not a list"},
		"a blank pattern":            {edited("- security.*", "-"), "line 2: an item of enforce is blank or null"},
		"a malformed pattern":        {edited("security.*", "a.* b.*"), `line 2: an item of enforce is "a.* b.*", and must be one pattern`},
		"an item indented too far":   {edited("security.*", "a.*\n    - b.*"), `line 2: an item of enforce is "a.* - b.*". YAML joins`},
		"a list in enforce":          {edited("security.*", "[a, b]"), "line 2: an item of enforce is a list"},
		"only exclusions":            {edited("  - security.*\n", ""), "line 2: every pattern of enforce starts with !"},
		"a misspelt key":             {edited("enforce", "enforced"), `line 1: the key "enforced" is unknown`},
		"a key in capitals":          {edited("waivers", "Waivers"), `line 4: the key "Waivers" is unknown`},
		"a key that is null":         {clean + "null: [a]\n", `line 14: the key "null" is unknown`},
		"in a waiver too":            {clean + "    ~: a\n", `line 14: the key "~" is unknown`},
		"a misspelt key of a waiver": {edited("expires: never", "expiry: never"), `line 13: the key "expiry" is unknown. Each item of waivers has`},
		"a key that stands twice":    {clean + "enforce: []\n", `line 14: the key "enforce" stands in line 1 already`},
		"a rule line commented out":  {edited("  - rule: pci.*", "  # - rule: pci.*"), `line 11: the key "stack" stands in line 6 already`},
		"a waiver with no rule":      {edited("rule: pci.*\n    ", ""), "line 10: the waiver lacks rule"},
		"with no stack":              {edited("    stack: \"*\"\n", ""), "line 10: the waiver lacks stack"},
		"with no reason":             {edited("    reason: 142\n", ""), "line 10: the waiver lacks reason"},
		"with no end":                {edited("    expires: never\n", ""), "line 10: the waiver lacks expires"},
		"with nothing at all":        {clean + "  -\n", "line 14: there must be keys and values here. Each item of waivers"},
		"a waiver that is a text":    {clean + "  - pci.*\n", "line 14: there must be keys and values here. Each item of waivers"},
		"a null end":                 {edited("never", "null"), "line 13: expires is blank or null"},
		"a blank stack":              {edited(`"*"`, `" "`), "line 11: stack is blank or null"},
		"a reason that is a comment": {edited("reason: 142", "reason: #142"), "line 12: reason is blank or null. If its text starts with #"},
		"so is a channel":            {clean + "contact: #platform\n", "line 14: contact is blank or null"},
		"a date that does not exist": {edited("03-31", "02-29"), `line 8: expires is "2027-02-29", which does not exist`},
		"a waiver of an exclusion":   {edited("pci.*", `"!pci.*"`), `line 10: rule is "!pci.*", an exclusion`},
		"quiet with no end":          {clean + "    quiet: true\n", "line 14: quiet is true, but the waiver has no end"},
		"quiet as a text":            {edited("quiet: true", "quiet: very"), "line 9: quiet is neither true nor false"},

		"an empty list of rules":          {edited("pci.*", "[]"), "line 10: rule is an empty list"},
		"an empty list of stacks":         {edited(`"*"`, "[]"), "line 11: stack is an empty list"},
		"a list in a list":                {edited(`"*"`, "[[a]]"), "line 11: YAML does not read stack as one text"},
		"only excluded stacks":            {edited(`"*"`, `["!a", "!b"]`), "line 11: every item of stack starts with !"},
		"an exclusion of nothing":         {edited(`"*"`, `["*", "!"]`), `line 11: the stack "!" excludes nothing`},
		"an exclusion with a comma":       {edited(`"*"`, `["*", "!a, b"]`), `line 11: the stack "!a, b" is taken as one name`},
		"an exclusion with braces":        {edited(`"*"`, `["*", "!a/{b,c}"]`), `write a list: ["*", "!a/b", "!a/c"]`},
		"enforce with no rule":            {enforcing("stack: a"), "line 2: the item of enforce lacks rule"},
		"enforce with an exclusion":       {enforcing(`rule: [a.*, "!a.b"]`), `line 2: rule is "!a.b", an exclusion`},
		"enforce with a null stack":       {enforcing("rule: a, stack: null"), "line 2: stack is blank or null"},
		"enforce from never":              {enforcing("rule: a, from: never"), `line 2: from is "never", which only a waiver may have`},
		"enforce from a day first":        {enforcing("rule: a, from: 1.3.2027"), `line 2: from is "1.3.2027", which starts with the day`},
		"enforce with an end":             {enforcing("rule: a, expires: 2040-01-01"), `line 2: the key "expires" is unknown`},
		"enforce outside one stack":       {enforcing(`rule: a, stack: "!dev"`), `write a list: ["*", "!dev"]`},
		"enforce in stacks with a comma":  {"enforce:\n  - rule: a\n    stack: a, b", `line 3: the stack "a, b" is taken as one name`},
		"which is told the list":          {enforcing(`rule: a, stack: "a, b"`), `write a list: ["a", "b"]`},
		"enforce in stacks with braces":   {enforcing(`rule: a, stack: "shop/{a,b}"`), `write a list: ["shop/a", "shop/b"]`},
		"in a list too":                   {enforcing(`rule: a, stack: ["shop/{a,b}"]`), `write a list: ["shop/a", "shop/b"]`},
		"enforce in a stack with a slash": {enforcing(`rule: a, stack: "shop\test"`), `line 2: the stack "shop\test" has a control character`},
		"a baseline with no end":          {fmt.Sprintf(baseline, "expires: never"), `line 2: expires is "never", which only a waiver may have`},
		"a quiet baseline":                {fmt.Sprintf(baseline, "expires: 2040-01-01, quiet: true"), `line 2: the key "quiet" is unknown`},
	} {
		loaded := loadText(t, c.content)
		if got := problems(loaded, Fault); !strings.Contains(got, c.want) || loaded.Policy.Items != nil {
			t.Errorf("%s: got %q and %d items", name, got, len(loaded.Policy.Items))
		}
	}
}

func TestEveryMistakeIsNamedOnceAndInOrder(t *testing.T) {
	t.Parallel()
	loaded := load(t, folderOf(t, map[string]string{
		"a.yaml": strings.NewReplacer("security.*", "a b", "03-31", "02-30", `"*"`, "[]").Replace(clean) + "owner: Us\n",
		"b.yaml": "waivers: [&a {rule: a, stack: b, reason: c,\n expires: soon}, *a, *a]\n---\n[\nowner: Us\n",
		"c.yaml": "",
	}))
	var got []string
	for _, fault := range loaded.At(Fault) {
		got = append(got, fmt.Sprint(fault.File[len(fault.File)-len("a.yaml"):], ":", fault.Line))
	}
	if want := []string{"a.yaml:2", "a.yaml:8", "a.yaml:11", "a.yaml:14", "b.yaml:2", "b.yaml:6", "c.yaml:1"}; !slices.Equal(got, want) {
		t.Fatalf("got %q in\n%s", got, problems(loaded, Fault))
	}
}

func TestBrokenSyntaxGetsItsCauseAndAdviceOnQuotesOnlyWhereQuotesHelp(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		content string
		line    int
		advice  string
	}{
		"a tab before a key":          {edited("    reason: 142", "\treason: 142"), 12, "indented with a tab"},
		"a tab before a dash":         {edited("  - security.*", "\t- security.*"), 2, "indented with a tab"},
		"a tab after spaces":          {edited("    reason: The", "  \treason: The"), 7, "indented with a tab"},
		"a backslash in quotes":       {edited("shop/prod", `"shop\prod"`), 6, "a backslash starts an escape"},
		"a directive":                 {"%YAML 1.2\n---\n" + clean, 1, "Remove this line"},
		"bytes that are no text":      {edited("ü", "\xfc"), 5, "Save the file as UTF-8"},
		"a fence from Markdown":       {"```yaml\n" + clean + "```\n", 1, "Remove the ```"},
		"a comment in JSON":           {"// Ours\n{\"enforce\": []}", 2, "A comment starts with #"},
		"a no-break space":            {"contact:\u00a0Us\n" + clean, 2, "no-break space"},
		"a colon in a reason":         {edited("site, SEC", "site: SEC"), 7, "put it in quotes"},
		"a # inside braces":           {"waivers:\n- {rule: a, reason: Ticket #4711, stack: a}\n- {}", 3, "A # starts a comment"},
		"a contact that starts in @":  {clean + "contact: @platform\n", 14, "put it in quotes"},
		"a key that is indented less": {edited("    reason: 142", "   reason: 142"), 12, ""},
		"a bracket that is not shut":  {"enforce: [a, b\n", 2, ""},
		"a comma that JSON lacks":     {"{\n\t\"enforce\": []\n\t\"waivers\": []\n}", 3, ""},
	} {
		got := problems(loadText(t, c.content), Fault)
		_, advice, _ := strings.Cut(got, ". ")
		if !strings.HasPrefix(got, fmt.Sprintf("line %d: this is not YAML", c.line)) {
			t.Errorf("%s: got %q", name, got)
		}
		if !strings.Contains(advice, c.advice) || (advice == "") != (c.advice == "") {
			t.Errorf("%s: got the advice %q", name, advice)
		}
	}
}

func TestAPatternThatYAMLTakesForATagOrAnAliasAsksForQuotes(t *testing.T) {
	t.Parallel()
	for _, pattern := range []string{"*", "*.old", "*@www", "*old", "!legacy.*", "! legacy", "!*@www", "!summary:Old name", "!a@b", "summary: Old"} {
		for _, layout := range []string{
			"enforce:\n  - a\n  - %s\n", "enforce:\n  [a,\n  %s]\n", "waivers:\n  - stack: a\n    rule: %s\n    reason: Why\n    expires: never\n",
		} {
			got := problems(loadText(t, fmt.Sprintf(layout, pattern)), Fault)
			if !strings.HasPrefix(got, "line 3: ") || !strings.Contains(got, "put it in quotes") {
				t.Errorf("%q in %q gave %q", pattern, layout, got)
			}
		}
	}
}

func TestADoubtLeavesThePolicyAsItWasWritten(t *testing.T) {
	t.Parallel()
	item := func(list, keys string) string {
		return list + ":\n  - {reason: Why, expires: 2040-01-01, " + keys + "}\n"
	}
	for name, c := range map[string]struct{ content, weakness, doubt string }{
		"all enforces nothing":            {"enforce: [all]", `line 1: enforce is a list of patterns, so "all"`, ""},
		"nor does true":                   {"enforce:\n  - a\n  - True", "line 3: enforce is a list", ""},
		"nor a regular expression":        {enforcing(`rule: ".*"`), "line 2: enforce is a list", ""},
		"a code all goes twice":           {"enforce: [all, all]", "", ""},
		"a comma joins two patterns":      {"enforce:\n  - a.b@www,a.c", `line 2: In enforce, "a.b@www,a.c" is one pattern, and the comma`, ""},
		"unless it is in quotes":          {"enforce:\n  - 'a.b@www,a.c'", "", ""},
		"or in a summary":                 {"enforce:\n  - summary:Old, very old", "", ""},
		"an item is indented too far":     {"enforce:\n  - a.b@www\n    - a.c", `line 2: In enforce, "a.b@www - a.c" is one pattern. YAML joins`, ""},
		"after a summary too":             {"enforce:\n  - summary:Old\n    - a.c", "line 2: In enforce", ""},
		"so is a stack":                   {"enforce:\n  - rule: a\n    stack:\n    - a\n      - b", `line 4: the stack "a - b" is one name`, ""},
		"a dash in quotes is meant":       {`enforce: [{rule: "a@b - c", stack: "a - b"}]`, "", ""},
		"a subject runs on":               {`enforce: ["a@b c.*"]`, `line 1: In enforce, "a@b c.*" is one pattern`, ""},
		"in a waiver that is no harm":     {item("waivers", `stack: a, rule: "a.b@My Bucket #2"`), "", ""},
		"a waiver outside one stack":      {item("waivers", `rule: a, stack: "!dev"`), "", `line 2: the stack "!dev" is taken as one name`},
		"a waiver for two stacks":         {item("waivers", `rule: a, stack: "a, b"`), "", `write a list: ["a", "b"]`},
		"a baseline with braces":          {item("baseline", `rule: a, stack: "s/{a,b}"`), "", `write a list: ["s/a", "s/b"]`},
		"a baseline for many rules":       {item("baseline", "rule: a@*, stack: a"), "", `line 2: the baseline's rule "a@*" has a wildcard`},
		"a baseline for many stacks":      {item("baseline", "rule: a, stack: a/*"), "", `line 2: the baseline's stack "a/*" has a wildcard`},
		"a ticket's number ends a reason": {"waivers:\n- rule: a\n  stack: a\n  expires: never\n  reason: Ticket #4711", "", `line 5: reason is read as "Ticket", because "#4711" is a comment`},
		"with a space too":                {"waivers:\n- rule: a\n  stack: a\n  reason: &r Ticket # 4711\n  expires: never", "", `line 4: reason is read as "Ticket"`},
		"a channel ends a contact":        {"contact: Ask in #security\nenforce: [a]", "", `line 1: contact is read as "Ask in"`},
		"a number ends a summary":         {"enforce:\n  - summary:Bug #12*", `line 2: an item of enforce is read as "summary:Bug"`, ""},
		"or a stack":                      {"enforce:\n  - rule: a\n    stack: team #2", "", `line 3: stack is read as "team"`},
		"a plain comment is none":         {"contact: Us # Ask first\nenforce:\n  - a #1\n  - 'a@b' #2", "", ""},
		"an escaped star is none":         {item("baseline", `rule: 'a@\*', stack: 'a\*'`), "", ""},
	} {
		loaded := loadText(t, c.content)
		for level, want := range map[Level]string{Fault: "", EnforceDoubt: c.weakness, Doubt: c.doubt} {
			if got := problems(loaded, level); !strings.Contains(got, want) || (got == "") != (want == "") {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
	if got := describe(loadText(t, item("waivers", `rule: a, stack: "!dev"`)), "!dev"); !strings.HasPrefix(got, "a (Why)") {
		t.Errorf("a waiver for the one odd name gave %q", got)
	}
}

func numbered(format string, copies int) string {
	var all strings.Builder
	for n := range copies {
		all.WriteString(strings.ReplaceAll(format, "N", fmt.Sprint(n)))
	}
	return all.String()
}

// The bytes that are allocated in all bound both the memory and the time, and need no clock.
// They are counted for the whole process, so no other test may run at the same time.
func TestAFileThatWouldBlowUpIsRefusedCheaply(t *testing.T) {
	const keys = "rule: a\n    stack: b\n    reason: Why\n    expires: never\n"
	const terms = "reason: Why, expires: never"
	rules, stacks := "["+numbered("rN,", 500)+"]", "["+numbered("sN,", 100)+"]"
	for name, c := range map[string]struct {
		content, want string
		faults        int
	}{
		"waivers, 5,000 times over":    {numbered("waivers:\n  - "+keys, 5_000), `the key "waivers" stands in line 1 already`, 100},
		"5,000 waivers under one dash": {"waivers:\n  -\n" + numbered("    "+keys, 5_000), `the key "rule" stands in line 3 already`, 100},
		"50,000 unknown keys":          {numbered("keyN: a\n", 50_000), `the key "key99" is unknown`, 100},
		"two long lists":               {"waivers: [{" + terms + ", stack: [" + numbered("sN,", 1_001) + "], rule: " + rules + "}]", "500,000 pairs", 1},
		"lists and aliases": {
			"waivers: [&a {" + terms + ", stack: " + stacks + ", rule: " + rules + "}" + numbered(", *a", 10_000) + "]", "500,000 pairs", 1,
		},
		"aliases of a long text": {"contact: &a " + strings.Repeat("a", 1<<20) + "\nenforce: [" + numbered("{rule: a, contact: *a},", 300) + "]", "256 MiB", 1},
		"merges of merges": {
			"waivers:\n- &a {rule: a, stack: b, " + terms + ", c: d}\n" + numbered("- &b {<<: [*a, *a]}\n- &a {<<: [*b, *b]}\n", 50), `"c" is unknown`, 1,
		},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		loaded := loadText(t, c.content)
		runtime.ReadMemStats(&after)
		if got := problems(loaded, Fault); !strings.Contains(got, c.want) || len(loaded.At(Fault)) != c.faults {
			t.Errorf("%s: got %d faults: %.300s", name, len(loaded.At(Fault)), got)
		}
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 100 {
			t.Errorf("%s: took %d MiB", name, allocated)
		}
	}
	if loaded := loadText(t, "waivers: [{"+terms+", stack: ["+numbered("sN,", 1_000)+"], rule: "+rules+"}]"); loaded.Problems != nil {
		t.Errorf("500,000 pairs gave %v", loaded.Problems)
	}
}
