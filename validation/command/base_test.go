package command

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/policyfile"
)

func TestAReviewSeesEachWayToWeakenOrMistypeAPolicy(t *testing.T) {
	const enforce, old = "enforce: [a]\n", "baseline: [{rule: a@old, stack: shop, reason: Old, expires: 2027-06-01}]\n"
	waiver := func(rule, stack string) string {
		return enforce + old + fmt.Sprintf("waivers: [{rule: %q, stack: %s, reason: Why, expires: 2028-01-01}]", rule, stack)
	}
	const byWaiver = " 2028-01-01 Why p.yaml:3 2028-01-01"
	for name, c := range map[string]struct {
		policy, count string
		want          []string
	}{
		"no change":        {enforce + "# Moved\n" + strings.Replace(old, "Old", "Reworded", 1), "0 rules in 0 stacks", nil},
		"an honest waiver": {waiver("a@www", "blog"), "1 rule in 1 stack", []string{"weaker blog a@www" + byWaiver}},
		"a waiver for all": {waiver("*", `"*"`), "4 rules in 2 stacks", []string{
			"weaker blog a@www" + byWaiver, "weaker blog b" + byWaiver, "weaker shop a@www" + byWaiver, "weaker shop a@old" + byWaiver,
		}},
		"a renewal": {enforce + strings.Replace(old, "2027", "2037", 1), "1 rule in 1 stack", []string{"weaker shop a@old 2037-06-01 Old p.yaml:2 2037-06-01"}},
		"a deleted enforce": {old, "3 rules in 2 stacks", []string{
			"weaker blog a@www base.yaml:1", "weaker shop a@www base.yaml:1", "weaker shop a@old base.yaml:1",
		}},
		"an exclusion":    {`enforce: [a, "!*@old"]`, "1 rule in 1 stack", []string{"weaker shop a@old base.yaml:1"}},
		"a later stage":   {"enforce: [a@www, {rule: a, from: 2027-07-01}]", "1 rule in 1 stack", []string{"weaker shop a@old base.yaml:1 2027-07-01"}},
		"a mistyped rule": {waiver("a@ww", "blog"), "0 rules in 0 stacks", []string{"unproven blog a@ww 2028-01-01 Why p.yaml:3"}},
		"a mistyped stack": {waiver("a@www", "[blog, shp]"), "1 rule in 1 stack", []string{
			"weaker blog a@www" + byWaiver, "no_stack shp a@www 2028-01-01 Why p.yaml:3",
		}},
		"a mistyped enforce": {"enforce: [a, bb]\n" + old, "0 rules in 0 stacks", []string{"unmatched bb p.yaml:1"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newSandbox(t)
			// The base's own mistakes are no part of the change.
			f.write("base.yaml", "enforce: [a, stale]\n"+old)
			f.write("p.yaml", strings.Replace(c.policy, "enforce: [", "enforce: [stale, ", 1))
			f.record(succeeds, in("shop"), "base.yaml", "warning a@old", "false a@www")
			f.record(succeeds, in("blog"), "base.yaml", "false a@www", "false b", "false -")
			const review = "check --policy p.yaml --base base.yaml report.jsonl"
			f.run(review+" --format json").exits(0).finds("weaker unproven unmatched no_stack", c.want...)
			o := f.run(review)
			o.require(strings.HasPrefix(o.stdout, "The policy is weaker than the base for "+c.count+".\n"), "want %s", c.count)
		})
	}
}

func TestAFaultInTheBaseGivesANoteAndNoComparison(t *testing.T) {
	f := newSandbox(t)
	f.write("base.yaml", "enforce:")
	f.record(succeeds, in("shop"), "", "false a")
	f.run("check --base base.yaml --format markdown report.jsonl --policy", "{enforce: [typo]}").exits(0).
		prints("was not compared with the base", "`base.yaml:1`").omits("weaker", "typo")
}

// randomItems returns the items of the lists enforce, waivers and baseline. Each date is a multiple of five days from today.
func randomItems(r *rand.Rand) (lists [3][]string) {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	item := func(date, more string) string {
		return fmt.Sprintf("{rule: %q, stack: %s, %s: %s%s}", pick("a", "a@x", "*@y", "b", "*", "summary:*-", "summary:*?"),
			pick(`"*"`, "s0", `"*1"`, `["*", "!s0"]`), date, today.AddDate(0, 0, 5*r.IntN(5)-5).Format(time.DateOnly), more)
	}
	for range 2 {
		lists[0] = append(lists[0], item("from", ""), pick(`a`, `"!a@x"`, `"!b"`, "c"))
		lists[1] = append(lists[1], pick(item("expires", ", reason: Why"), "{rule: c, stack: s1, reason: Why, expires: never}"))
		lists[2] = append(lists[2], item("expires", ", reason: Why"))
	}
	return lists
}

// failsOn asks the code that a plan uses, for a true rule in a stack that sets nothing, waives it, or promotes it.
func failsOn(file check.File, stack string, rule check.Rule, day time.Time) (fails [3]bool) {
	rule.Condition = check.Of(true)
	own := "summary:" + rule.Summary.V
	for i, p := range []check.Policy{in(stack), waiving(in(stack), own, "never"), setting(in(stack), check.PromoteWarnings, "promote", own)} {
		p.File, p.Now = file, day
		verdicts, _ := p.Judge(check.Config{Rules: []check.Rule{rule}}, check.ResourcePlan)
		fails[i] = verdicts[0].Outcome == check.Failed
	}
	return fails
}

// weakerFrom returns the day from which the rule fails again in each imagined stack in which it is weaker, or "" if it is in none.
func weakerFrom(base, policy check.File, stack string, rule check.Rule) (failsFrom string) {
	var isWeaker [3]bool
	for days := 0; days <= 20; days += 5 {
		day := today.AddDate(0, 0, days)
		was, is := failsOn(base, stack, rule, day), failsOn(policy, stack, rule, day)
		for i := range isWeaker {
			if was[i] && !is[i] {
				isWeaker[i], failsFrom = true, day.AddDate(0, 0, 5).Format(time.RFC3339)
			}
		}
	}
	if failsFrom == today.AddDate(0, 0, 25).Format(time.RFC3339) {
		return "never"
	}
	return failsFrom
}

func TestWeakerMissesNothingAndInventsNothing(t *testing.T) {
	f, stacks := newSandbox(t), []string{"s0", "s1"}
	rules := []string{"warning a", "false a@x", "error a@y", "late b@y", "error b", "false c", "warning -", "warning ?", "error d@y"}
	for _, stack := range stacks {
		f.record(succeeds, in(stack), "", rules...)
	}
	load := func(lists [3][]string) (string, check.File) {
		text := fmt.Sprintf("{enforce: [%s], waivers: [%s], baseline: [%s]}",
			strings.Join(lists[0], ","), strings.Join(lists[1], ","), strings.Join(lists[2], ","))
		loaded, err := policyfile.Load(text)
		f.must(err)
		return text, loaded.File
	}
	seen := map[bool]int{}
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		before, after := randomItems(r), randomItems(r)
		for list := range after {
			// A change leaves most of a policy as it was.
			copy(after[list], before[list][:r.IntN(len(before[list])+1)])
		}
		baseText, base := load(before)
		policyText, policy := load(after)
		got, want := map[string]string{}, map[string]string{}
		for _, stack := range stacks {
			for _, text := range rules {
				name := strings.NewReplacer("warning -", "summary:warning -", "warning ?", "summary:warning ?").Replace(text)
				if name == text {
					_, name, _ = strings.Cut(text, " ")
				}
				from := weakerFrom(base, policy, stack, ruleFrom(text))
				if seen[from != ""]++; from != "" {
					want[stack+" "+name] = from
				}
			}
		}
		o := f.run("check --format json report.jsonl --base", baseText, "--policy", policyText)
		for line := range strings.Lines(o.stdout) {
			found := struct {
				Finding, Stack, Rule, Source string
				FailsFrom                    string `json:"fails_from"`
			}{FailsFrom: "never"}
			if f.must(json.Unmarshal([]byte(line), &found)); found.Finding == "weaker" {
				got[found.Stack+" "+found.Rule] = found.FailsFrom
				o.require(found.Source != "", "seed %d: want a cause for %s", seed, line)
			}
		}
		o.require(maps.Equal(got, want), "seed %d: from\n%s\nto\n%s\ngot  %v\nwant %v", seed, baseText, policyText, got, want)
	}
	if seen[true] < 500 || seen[false] < 500 {
		t.Errorf("want many rules of each kind, got %v", seen)
	}
}

func TestAReviewSaysWhatTheReportsCannotShow(t *testing.T) {
	f := newSandbox(t)
	f.record(succeeds, in("shop"), "", "false a@www")
	review := func(policy string) output {
		return f.run("check --format markdown report.jsonl --base", "{enforce: [a]}", "--policy", policy).exits(0)
	}
	review("{enforce: [a, b]}").omits("reports lack", "may hide")
	review(`{enforce: [a, "!a@secret*"]}`).prints("0 rules in 0 stacks", "are new, and also apply to rules that the reports lack: `!a@secret* at")
	review("{enforce: [a@www]}").prints("0 rules in 0 stacks", "are changed or gone, which may also affect rules that the reports lack: `a at")
	review("{enforce: [{rule: a, from: 2020-01-01}]}").prints("are changed or gone")
	review("{enforce: [a], baseline: [{rule: a@ww, stack: shop, reason: Old, expires: 2040-01-01}]}").prints("It matches no rule of the reports.")
	f.run("check report.jsonl --base", "{enforce: []}", "--policy", strings.Replace(staged, "a@x", "a@www", 1)).prints("It matches a rule, but")
	f.record(dies, in("blog"), "")
	review("{enforce: [a]}").prints("0 rules in 0 stacks. 1 incomplete plan may hide more.")
	review(`{enforce: [a], waivers: [{rule: "*", stack: blog, reason: Why, expires: never}]}`).prints("or an unknown code, in** `blog`")
}

func TestAWeakerRuleIsNotBlamedOnAnItemThatTheBaseHasToo(t *testing.T) {
	f := newSandbox(t)
	f.record(succeeds, in("shop"), "", "warning ?")
	f.write("base.yaml", "baseline: [{rule: 'summary:*', stack: shop, reason: Old, expires: 2040-01-01}]\n")
	f.write("p.yaml", f.read("base.yaml")+"waivers: [{rule: b, stack: shop, reason: New, expires: never}]")
	f.run("check --policy p.yaml --base base.yaml --format json report.jsonl").finds("weaker unproven", "weaker shop summary:warning ? New p.yaml:2")
}
