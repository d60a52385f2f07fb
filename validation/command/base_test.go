package command

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestAReviewSeesEachWayToWeakenOrMistypeAPolicy(t *testing.T) {
	t.Parallel()
	const enforce, old = "enforce: [a]\n", "baseline: [{rule: a@old, stack: shop, reason: Old, expires: 2027-06-01}]\n"
	waiver := func(rule, stack string) string {
		return enforce + old + fmt.Sprintf("waivers: [{rule: %q, stack: %s, reason: Why, expires: 2028-01-01}]", rule, stack)
	}
	const byWaiver = " 2028-01-01 Why p.yaml:3 2028-01-01"
	for name, c := range map[string]struct {
		policy, count string
		want          []string
	}{
		"no change":        {enforce + "# Moved\n" + strings.Replace(old, "Old", "Reworded", 1), "", nil},
		"an honest waiver": {waiver("a@www", "blog"), "1 rule in 1 stack", []string{"weaker blog a@www" + byWaiver}},
		"a waiver for all": {waiver("*", `"*"`), "4 rules in 2 stacks", []string{
			"weaker blog a@www" + byWaiver, "weaker blog b" + byWaiver, "weaker shop a@www" + byWaiver, "weaker shop a@old" + byWaiver,
			"loosened * * 2028-01-01 Why p.yaml:3",
		}},
		"a renewal": {enforce + strings.Replace(old, "2027", "2037", 1), "1 rule in 1 stack", []string{"weaker shop a@old 2037-06-01 Old p.yaml:2 2037-06-01"}},
		"a deleted enforce": {old, "3 rules in 2 stacks", []string{
			"weaker blog a@www base.yaml:1", "weaker shop a@www base.yaml:1", "weaker shop a@old base.yaml:1",
			"loosened a base.yaml:1", "loosened stale base.yaml:1",
		}},
		"an exclusion":    {`enforce: [a, "!*@old"]`, "1 rule in 1 stack", []string{"weaker shop a@old base.yaml:1", "loosened a base.yaml:1", "loosened stale base.yaml:1"}},
		"a later stage":   {"enforce: [a@www, {rule: a, from: 2027-07-01}]", "1 rule in 1 stack", []string{"weaker shop a@old base.yaml:1 2027-07-01", "loosened a base.yaml:1"}},
		"a mistyped rule": {waiver("a@ww", "blog"), "", []string{"loosened blog a@ww 2028-01-01 Why p.yaml:3"}},
		"a mistyped stack": {waiver("a@www", "[blog, shp]"), "1 rule in 1 stack", []string{
			"weaker blog a@www" + byWaiver, "no_stack shp a@www 2028-01-01 Why p.yaml:3", "loosened shp a@www 2028-01-01 Why p.yaml:3",
		}},
		"a mistyped enforce": {"enforce: [a, bb]\n" + old, "", []string{"unmatched bb p.yaml:1"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newSandbox(t)
			// The base's own mistakes are no part of the change.
			f.write("base.yaml", "enforce: [a, stale]\n"+old)
			f.write("p.yaml", strings.Replace(c.policy, "enforce: [", "enforce: [stale, ", 1))
			f.record(succeeds, in("shop"), "base.yaml", "warning a@old", "false a@www")
			f.record(succeeds, in("blog"), "base.yaml", "false a@www", "false b", "false -")
			const review = "check --policy p.yaml --base base.yaml report.jsonl"
			f.run(review+" --format json").exits(0).finds("weaker loosened unmatched no_stack", c.want...)
			o := f.run(review)
			_, count, _ := strings.Cut(strings.Split(o.stdout, ".\n")[0], "It is weaker for ")
			o.require(count == c.count, "want %q", c.count)
		})
	}
}

func TestTheReportsStandInForABaseThatHasAFault(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("base.yaml", "enforce:")
	f.record(succeeds, in("shop"), "{enforce: [old]}", "warning a", "warning old")
	f.must(os.Mkdir(f.path("empty"), 0o700))
	f.run("check --base base.yaml --format markdown report.jsonl --policy", "{enforce: [old, typo]}").exits(0).
		prints("Read the change itself", "`base.yaml:1`").omits("weaker", "loosens", "typo")
	for _, base := range []string{"base.yaml", "empty"} {
		review := "check --format json report.jsonl --base " + base + " --policy"
		f.run(review, "{enforce: [old, {rule: a, from: 2027-03-14}]}").exits(1).finds("fails", "fails shop a error VALIDATION_POLICY:1 2027-03-14")
		f.run(review, "{enforce: [old, {rule: a, from: 2027-03-15}]}").exits(0).finds("fails")
	}
}

func TestAReviewListsEachEnforceThatIsNarrowed(t *testing.T) {
	t.Parallel()
	const narrowed = "loosened a base/a.yaml:1"
	for name, c := range map[string]struct {
		a, b string
		want []string
	}{
		"another item narrows nothing":               {"[a, z]", "[b, '!b@x']", nil},
		"nor does a move to a file of no exclusions": {"[]", "[b, a]", nil},
		"a new exclusion does":                       {"[a, '!a@secret*']", "[b, '!b@x']", []string{narrowed}},
		"so does a move to a file that has one":      {"[]", "[b, '!b@x', a]", []string{narrowed}},
		"a changed pattern":                          {"[a@www]", "[b, '!b@x']", []string{narrowed}},
		"and a later date":                           {"[{rule: a, from: 2030-01-01}]", "[b, '!b@x']", []string{narrowed}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newSandbox(t)
			f.record(succeeds, in("shop"), "", "false a@www")
			for name, list := range map[string]string{"base/a": "[a]", "base/b": "[b, '!b@x']", "policy/a": c.a, "policy/b": c.b} {
				f.write(name+".yaml", "enforce: "+list)
			}
			f.run("check --policy policy --base base --format json report.jsonl").exits(0).finds("loosened", c.want...)
		})
	}
}

func TestWithABaseOnlyANewDoubtAboutEnforceGives1(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), "", "false a")
	for base, status := range map[string]int{"{enforce: [all]}": 0, "{enforce: [a]}": 1, "{enforce: [all], owner: Us}": 1} {
		f.run("check report.jsonl --base", base, "--policy", "{enforce: [a, all]}").exits(status)
	}
}

func TestAWeakerRuleIsNotBlamedOnAnItemThatTheBaseHasToo(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), "", "warning ?")
	f.write("base.yaml", "baseline: [{rule: 'summary:*', stack: shop, reason: Old, expires: 2040-01-01}]\n")
	f.write("p.yaml", f.read("base.yaml")+"waivers: [{rule: b, stack: shop, reason: New, expires: never}]")
	f.run("check --policy p.yaml --base base.yaml --format json report.jsonl").finds("weaker", "weaker shop summary:warning ? New p.yaml:2")
}
