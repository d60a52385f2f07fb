package command

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"
)

func TestABaselineHasAnItemForEachRuleThatEnforceWouldFail(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", "enforce: [a.*, {rule: soon, from: 2027-05-31}, {rule: late, from: 2027-06-01}]")
	f.plan(in("shop"), "", "warning a.y@ www ", "warning a.x", "warning a.x", "warning other", "warning soon", "warning late", "false a.z", "late a.u")
	f.plan(setting(in("blog/*"), policy.IgnoreWarnings, "ignore_warnings", "*"), "", "warning a.x@s3:*", "warning a.b@ ")
	f.plan(waiving(in("lab"), "a.e", "2027-04-01"), "", "error a.e")
	f.run(adopt+" --output policy/b.yaml report.jsonl").exits(0).
		remarks("The baseline has 6 items for 3 stacks. It is in policy/b.yaml.", "shop a.u",
			"In 4 items the code has no subject", "a.b in blog/*, a.e in lab, a.x in shop, soon in shop")
	const want = `baseline:
  - {rule: "a.b", stack: "blog/\\*", reason: "Old", expires: "2027-06-01"}
  - {rule: "a.x@s3:\\*", stack: "blog/\\*", reason: "Old", expires: "2027-06-01"}
  - {rule: "a.e", stack: "lab", reason: "Old", expires: "2027-06-01"}
  - {rule: "a.x", stack: "shop", reason: "Old", expires: "2027-06-01"}
  - {rule: "a.y@www", stack: "shop", reason: "Old", expires: "2027-06-01"}
  - {rule: "soon", stack: "shop", reason: "Old", expires: "2027-06-01"}
`
	if entries := f.glob("policy/*"); f.read("policy/b.yaml") != want || len(entries) != 2 {
		t.Fatalf("got %v and\n%s", entries, f.read("policy/b.yaml"))
	}
	f.run("check --policy policy --on 2027-05-31 report.jsonl").exits(0)
	f.run(adopt + " report.jsonl").exits(0).prints("baseline: []")
	f.run(adoptUntil + "2027-06-02 --policy policy report.jsonl").exits(0).prints(`baseline: - {rule: "late", stack: "shop", reason: "Old", expires: "2027-06-02"}`)
}

func TestABaselineNeverExtendsOrWidensAnything(t *testing.T) {
	t.Parallel()
	item := func(list, rule, expires string) string {
		return list + `: [{rule: "` + rule + `", stack: shop, reason: Why, expires: ` + expires + "}]"
	}
	const wider = "Its item would also cover a rule that fails or has a waiver shop a"
	for name, c := range map[string]struct {
		before, more string
		rules        []string
		leftOut      string
	}{
		"a rule with no code":            {"", "", []string{"warning -"}, "Its code is missing or unknown shop summary:warning -"},
		"or an unknown one":              {"", "", []string{"warning ?"}, "Its code is missing or unknown"},
		"an error that was waived":       {item("waivers", "a", "never"), "", []string{"error a"}, "It would fail with no policy too shop a"},
		"even in a baseline":             {item("waivers", "a", "never"), item("baseline", "a", "2040-01-01"), []string{"error a"}, "with no policy too"},
		"a rule whose waiver has ended":  {"", item("waivers", "a", "2027-01-01"), []string{"warning a"}, "Waiver ended 2027-01-01: Why shop a policy/a.yaml:2"},
		"or whose baseline has":          {"", item("baseline", "a", "2027-01-01"), []string{"warning a"}, "Baseline ended 2027-01-01"},
		"a rule that enforce has failed": {"enforce: [a]", "", []string{"warning a"}, "fails in the report already To include it, record its stack with no --policy"},
		"or that fails by itself":        {"enforce: [a]", "", []string{"error a"}, "fails in the report already shop a"},
		"or in spite of its item":        {"enforce: [a]", item("baseline", "a", "2027-01-01"), []string{"warning a"}, "fails in the report already shop a"},
		"a code over a waived subject":   {"", item("waivers", "a@x", "2027-04-01"), []string{"warning a", "warning a@x"}, wider},
		"over an ended one":              {"", item("waivers", "a@x", "2027-01-01"), []string{"warning a", "late a@x"}, wider},
		"over one that fails":            {"enforce: [a@x]", "", []string{"warning a", "warning a@x"}, wider},
		"over a waived twin":             {item("waivers", "summary:late a", "2027-04-01"), item("waivers", "summary:late a", "2027-04-01"), []string{"warning a", "late a"}, wider},
		"over an unknown one that fails": {`enforce: ["summary:warning ?"]`, "", []string{"warning a", "warning ?"}, wider},
	} {
		t.Run(name, func(t *testing.T) {
			f := newSandbox(t)
			f.write("before.yaml", c.before+"\nbaseline: []")
			f.plan(setting(in("shop"), policy.IgnoreWarnings, "ignore_warnings", "ignored"), "before.yaml", c.rules...)
			f.write("policy/a.yaml", "enforce: ['*']\n"+c.more)
			o := f.run(adopt + " report.jsonl").exits(min(len(c.leftOut), 1)).remarks(c.leftOut)
			o.require(o.stdout == "baseline: []\n", "want no item")
		})
	}
}

func TestABaselineLeavesAnItemThatEndsSoonerAloneAndSaysSo(t *testing.T) {
	t.Parallel()
	for _, list := range []string{"waivers", "baseline"} {
		f := newSandbox(t)
		f.plan(setting(in("shop"), policy.IgnoreWarnings, "ignore_warnings", "ignored"), "", "warning a", "warning ignored")
		f.write("policy/a.yaml", "enforce: ['*']\n"+list+": [{rule: [a, ignored], stack: shop, reason: Why, expires: 2027-04-01}]")
		o := f.run(adopt+" report.jsonl").exits(0).
			remarks("extend its expires date", "ends 2027-04-01: Why shop a policy/a.yaml:2 shop ignored policy/a.yaml:2")
		o.require(o.stdout == "baseline: []\n", "want no item")
	}
}

func TestABaselineSaysIfThePolicyCannotWaiveARuleThatItLeavesOut(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", "enforce: [b]")
	f.plan(in("shop"), "", "error a")
	f.run(adopt + " report.jsonl").exits(1).omits("cannot waive")
	f.plan(setting(in("strict"), policy.Enforce, "VALIDATION_ENFORCE", "a"), "", "error a")
	f.run(adopt + " report.jsonl").exits(1).remarks("The policy cannot waive it. Only its stack's own settings can. strict a")
}

func TestABaselineSuitsThePolicyThatItIsFor(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", "enforce: [a]")
	f.plan(in("shop"), "", "warning a@x")
	const json = `{"baseline":[{"rule":"a@x","stack":"shop","reason":"Old","expires":"2027-06-01T12:00:00Z"}]}` + "\n"
	const noon = adoptUntil + "2027-06-01T14:00:00+02:00 report.jsonl"
	o := f.run(noon+" --policy", `{"enforce": ["a"]}`).exits(0).remarks("merge the baseline list into its JSON", "with the record command")
	o.require(o.stdout == json, "want JSON")
	f.run(noon + " --policy policy/a.yaml").prints("baseline: - {").remarks("merge the baseline list into policy/a.yaml")
	o = f.run(noon + " --policy policy --output policy/b.JSON")
	o.require(f.read("policy/b.JSON") == json && !strings.Contains(o.stderr, "merge"), "want JSON, and no advice to merge")

	f.write("full/a.yaml", "enforce: [a]"+strings.Repeat(" ", 16<<20-20))
	f.run(noon + " --policy full").exits(2).remarks("over its limit of 16 MiB")
}

func TestABaselineHoldsAnyTextAsText(t *testing.T) {
	t.Parallel()
	const odd = "\"'\\ #, [x]: {y} &z *!\t\n\x7f\u0085\u2028\ufeff\uffff🚀\U000e0001 \\ud83d\\ude80 ##[x"
	for _, name := range []string{"b.yaml", "b.json"} {
		f := newSandbox(t)
		f.write("policy/a.yaml", `enforce: ["*"]`)
		f.plan(in("!"+odd), "", "warning a@"+odd, "warning null", "warning 2027-01-01")
		f.run("baseline --policy policy --expires 2027-06-01 report.jsonl --output policy/"+name+" --reason", odd).exits(0).remarks("3 items")
		f.run("check --policy policy report.jsonl").exits(0)
		f.plan(in("!"+odd), "", "warning a@"+strings.Replace(odd, "*", "**", 1))
		f.run("check --policy policy report.jsonl").exits(1).prints("1 rule would start to fail")
	}
}

func TestABaselineSaysIfThePolicyWillNotReadItsFile(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	for _, name := range []string{"policy/a.yaml", "policy/team/a.yaml", "policy/.git/a.yaml", "linked/a.yaml", "other/a.yaml"} {
		f.write(name, "enforce: [a]")
	}
	f.must(os.Symlink("../linked", f.path("policy/link")))
	f.must(os.Symlink("policy", f.path("alias")))
	f.plan(in("shop"), "", "warning a@x")
	for path, isRead := range map[string]bool{
		"policy/b.yml": true, "policy/team/b.yaml": true, "linked/b.yaml": true, "alias/c.yaml": true,
		"b.yaml": false, "other/b.yaml": false, "policy/b.txt": false, "policy/.b.yaml": false, "policy/.git/b.yaml": false,
	} {
		o := f.run(adopt + " report.jsonl --output " + path).exits(0)
		o.require(contains(o.stderr, "The policy does not read that file") != isRead, "%s: want read=%t", path, isRead)
		f.run("check --policy policy report.jsonl").exits(map[bool]int{true: 0, false: 1}[isRead])
		f.must(os.Remove(f.path(path)))
	}
	f.run(adopt + " report.jsonl --output -").exits(0).prints(`baseline: - {rule: "a@x"`).omits("It is in")
	if _, err := os.Stat(f.path("-")); err == nil {
		t.Error("there is a file named -")
	}
}

func TestABaselineThatWouldBreakThePolicyIsRefused(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(in("shop"), "", "warning a")
	f.write("policy/a.yaml", "enforce: [a]")
	for i := range 9_999 {
		f.must(os.Link(f.path("policy/a.yaml"), f.path(fmt.Sprint("policy/", i, ".yaml"))))
	}
	f.run(adopt + " report.jsonl --output policy/b.yaml").exits(2).remarks("over its limit of 10,000 files")
	f.run(adopt + " report.jsonl --output b.yaml").exits(0)

	f.write("pairs.yaml", "enforce: [{rule: ["+strings.Repeat("a,", 50)+"], stack: ["+strings.Repeat("shop,", 10_000)+"]}]")
	f.run(adoptUntil + "2027-06-01 --policy pairs.yaml report.jsonl").exits(2).remarks("over its limit of 500,000 pairs")
}

func TestABaselineSaysWhereItAlsoDelaysAWarningWhoseCodeIsUnknown(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", `enforce: ["*"]`)
	f.plan(in("shop"), "", "warning a@x", "warning ?")
	f.plan(in("blog"), "", "warning ?")
	f.plan(in("wiki"), "", "warning a@x")
	f.plan(setting(in("strict"), policy.PromoteWarnings, "promote_warnings", "summary:*?"), "{waivers: [{rule: 'summary:*?', stack: strict, reason: Why, expires: never}]}",
		"warning a@x", "warning ?")
	o := f.run(adopt + " report.jsonl --output policy/b.yaml").exits(1)
	o.require(strings.Contains(o.stderr, "to the apply:\n  shop\n\n"), "want a note on shop alone")
	f.run("check --policy policy --format json report.jsonl").
		finds("fails", "fails blog summary:warning ? error policy/a.yaml:1", "fails strict summary:warning ? error")
}
