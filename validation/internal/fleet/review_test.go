package fleet

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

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
func failsOn(file policy.Policy, stack string, r rule.Rule, day time.Time) (fails [3]bool) {
	r.Condition = rule.Of(true)
	own := "summary:" + r.Summary.V
	for i, p := range []policy.Stack{in(stack), waiving(in(stack), own, "never"), setting(in(stack), policy.PromoteWarnings, "promote", own)} {
		p.Policy, p.Now = file, day
		verdicts, _ := p.Judge(rule.Validator{Rules: []rule.Rule{r}}, policy.ResourcePlan)
		fails[i] = verdicts[0].Outcome == policy.Failed
	}
	return fails
}

// weakerFrom returns the day from which the rule fails again in each imagined stack in which it is weaker, or "" if it is in none.
func weakerFrom(base, changed policy.Policy, stack string, r rule.Rule) (failsFrom string) {
	var isWeaker [3]bool
	for days := 0; days <= 20; days += 5 {
		day := today.AddDate(0, 0, days)
		was, is := failsOn(base, stack, r, day), failsOn(changed, stack, r, day)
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
	t.Parallel()
	f, stacks := newNights(t), []string{"s0", "s1"}
	rules := []string{"warning a", "false a@x", "error a@y", "late b@y", "error b", "false c", "warning -", "warning ?", "error d@y"}
	for _, stack := range stacks {
		// A plan must read a summary: pattern for its report to say whether a withheld summary matches it.
		f.record(true, setting(in(stack), policy.PromoteWarnings, "promote_warnings", "summary:*-", "summary:*?"), "", rules...)
	}
	load := func(lists [3][]string) (string, policy.Policy) {
		text := fmt.Sprintf("{enforce: [%s], waivers: [%s], baseline: [%s]}",
			strings.Join(lists[0], ","), strings.Join(lists[1], ","), strings.Join(lists[2], ","))
		return text, f.dated(text).Policy
	}
	fleet, seen := f.fleet(), map[bool]int{}
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		before, after := randomItems(r), randomItems(r)
		for list := range after {
			// A change leaves most of a policy as it was.
			copy(after[list], before[list][:r.IntN(len(before[list])+1)])
		}
		baseText, base := load(before)
		policyText, changed := load(after)
		got, want := map[string]string{}, map[string]string{}
		for _, stack := range stacks {
			for _, text := range rules {
				name := strings.NewReplacer("warning -", "summary:warning -", "warning ?", "summary:warning ?").Replace(text)
				if name == text {
					_, name, _ = strings.Cut(text, " ")
				}
				from := weakerFrom(base, changed, stack, testkit.RuleFrom(text))
				if seen[from != ""]++; from != "" {
					want[stack+" "+name] = from
				}
			}
		}
		result, _ := fleet.Compare(Dated{changed, today, true}, Dated{base, today, true})
		for _, found := range result.Of(findings.Weaker) {
			if got[found.Stack+" "+found.Rule] = cmp.Or(found.FailsFrom, "never"); found.Source == "" {
				t.Fatalf("seed %d: want a cause for %+v", seed, found)
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("seed %d: from\n%s\nto\n%s\ngot  %v\nwant %v", seed, baseText, policyText, got, want)
		}
	}
	if seen[true] < 500 || seen[false] < 500 {
		t.Errorf("want many rules of each kind, got %v", seen)
	}
}
