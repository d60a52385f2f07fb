package fleet

import (
	"fmt"
	"testing"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
)

func TestAStackThatDiedCountsOnlyIfTheChangeMayFailSomethingThere(t *testing.T) {
	t.Parallel()
	enforce := func(items string) string { return "{enforce: [" + items + "]}" }
	sparing := func(list, rule, stack, expires string) string {
		return "{" + list + ": [{rule: " + rule + ", stack: " + stack + ", reason: Why, expires: " + expires + "}]}"
	}
	both := func(items, spared string) string { return "{enforce: [" + items + "], " + spared[1:] }
	waiver, baseline := sparing("waivers", "a@x", "shop", "2028-01-01"), sparing("baseline", "a@x", "shop", "2028-01-01")
	for name, c := range map[string]struct {
		base, changed string
		isSafe        bool
	}{
		"with no base it always counts":     {"", enforce(""), false},
		"a new enforce may":                 {enforce("a"), enforce("a, b"), false},
		"so may a wider pattern":            {enforce("a@x"), enforce("a"), false},
		"a wider stack":                     {enforce("{rule: a, stack: blog}"), enforce("a"), false},
		"an earlier date":                   {enforce("{rule: a, from: 2029-01-01}"), enforce("{rule: a, from: 2027-03-14}"), false},
		"but not one that is 14 days ahead": {enforce(""), enforce("{rule: a, from: 2027-03-15}"), true},
		"and the loss of an exclusion":      {enforce("a, '!a@x'"), enforce("a"), false},
		"a star is more than a literal one": {enforce(`'a@\*'`), enforce("'a@*'"), false},
		"an enforce for another stack not":  {enforce(""), enforce("{rule: a, stack: blog}"), true},
		"nor one that gains another stack":  {enforce("{rule: a, stack: shop}"), enforce("{rule: a, stack: [shop, blog]}"), true},
		"nor a narrower one":                {enforce("a.*"), enforce("a.x, '!a.x@y'"), true},
		"nor another date that has passed":  {enforce("{rule: a, from: 2021-01-01}"), enforce("{rule: a, from: 2020-01-01}"), true},

		"a waiver that is deleted may":       {waiver, enforce(""), false},
		"so may one that ends sooner":        {waiver, sparing("waivers", "a@x", "shop", "2027-03-14"), false},
		"but not in 14 days":                 {waiver, sparing("waivers", "a@x", "shop", "2027-03-15"), true},
		"one that loses this stack":          {waiver, sparing("waivers", "a@x", `["*", "!shop"]`, "2028-01-01"), false},
		"and one that becomes a baseline":    {waiver, sparing("baseline", "a@x", "shop", "2028-01-01"), false},
		"a new waiver may not":               {enforce(""), waiver, true},
		"nor a longer and wider one":         {waiver, sparing("waivers", "a", "[blog, shop]", "never"), true},
		"nor a baseline that becomes one":    {sparing("baseline", "a@x", "shop", "2028-01-01"), waiver, true},
		"nor the loss of one that has ended": {sparing("waivers", "a@x", "shop", "2027-01-01"), enforce(""), true},

		"a lost baseline may, under an enforce": {both("a", baseline), enforce("a"), false},
		"but not if that enforce goes too":      {both("a, b", baseline), enforce("b"), true},
		"a baseline clears a new enforce":       {enforce(""), both("a@x", baseline), true},
		"unless it covers only a part of it":    {enforce(""), both("a", baseline), false},
		"or ends within 14 days":                {enforce(""), both("a@x", sparing("baseline", "a@x", "shop", "2027-03-14")), false},
		"no waiver clears an enforce for all":   {enforce(""), both("'*'", sparing("waivers", "'*'", "shop", "never")), false},
	} {
		n := newNights(t)
		n.record(false, in("shop"), "")
		n.record(true, in("blog"), "", "false z")
		if _, got := n.fleet().Compare(n.dated(c.changed), n.dated(c.base)); got != c.isSafe {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestAStackThatARuleStoppedCountsOnlyOnceTheBaseLetsThatRulePass(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), "{enforce: [a]}", "warning a")
	for base, want := range map[string]bool{"": true, "{enforce: [a]}": true, "{enforce: []}": false} {
		changed := map[bool]string{true: "{enforce: [a, b]}", false: "{enforce: [b]}"}[want]
		if _, got := n.fleet().Compare(n.dated(changed), n.dated(base)); got != want {
			t.Errorf("with the base %q, got %t", base, got)
		}
	}
}

func TestWithABaseARuleFailsOrPassesOnlyByTheChange(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), "", "warning both", "warning new", "warning dropped")
	result, isSafe := n.fleet().Compare(n.dated("{enforce: [both, new]}"), n.dated("{enforce: [both,\ndropped]}"))
	inBase := terms{Source: line(2)}
	found{
		findings.WouldFail: {row("shop", "new", policy.Failed, terms{State: "Enforced", Source: line(1)})},
		findings.WouldPass: {row("shop", "dropped", policy.Warned, terms{State: "No longer enforced"})},
		findings.Weaker:    {row("shop", "dropped", "", inBase.In(wasEnforced).With("The rule may then pass for good."))},
		findings.Loosened:  {row("", "dropped", "", inBase.In(wasEnforced).With("The change deletes or narrows it."))},
	}.requireIn(t, result)
	if isSafe {
		t.Error("want the change refused")
	}
}

func TestEachNewWaiverIsShownAsItIsWritten(t *testing.T) {
	t.Parallel()
	endless := terms{State: "Waiver with no end", Reason: "Why", Source: line(1)}
	weaker := func(rule string) []findings.Finding {
		return []findings.Finding{row("shop", rule, "", endless.With("The rule may then pass for good."))}
	}
	for name, c := range map[string]struct {
		rule, stack, fired string
		want               found
	}{
		"the row of an exact one spells it": {"a@x", "shop", "false a@x", found{findings.Weaker: weaker("a@x")}},
		"one for all has a row of its own": {`"*"`, `"*"`, "false a@x", found{
			findings.Weaker: weaker("a@x"), findings.Loosened: {row("*", "*", "", endless)},
		}},
		"so has one for every subject": {"a", "shop", "false a@x", found{
			findings.Weaker: weaker("a@x"), findings.Loosened: {row("shop", "a", "", endless)},
		}},
		"with the exclusions of its stack": {"a@x", `["*", "!lab"]`, "false a@x", found{
			findings.Weaker:   weaker("a@x"),
			findings.Loosened: {row("*", "a@x", "", endless.With("It does not apply in:", "lab"))},
			findings.NoStack:  {row("!lab", "a@x", "", endless)},
		}},
		"one for every summary is sure to match one that is withheld": {"'summary:*'", "shop", "false -", found{
			findings.Weaker: weaker("(no code)"), findings.Loosened: {row("shop", "summary:*", "", endless)},
		}},
		"one for some summaries may match it": {"'summary:x*'", "shop", "false -", found{
			findings.Loosened: {row("shop", "summary:x*", "", endless)},
		}},
		"one that matches no rule says so": {"a@y", "shop", "false a@x", found{
			findings.Loosened: {row("shop", "a@y", "", endless.With("It matches no rule in the reports."))},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			n := newNights(t)
			n.record(true, in("shop"), "", c.fired)
			result, _ := n.fleet().Compare(n.dated(waiverFor(c.rule, c.stack)), n.dated("{enforce: []}"))
			c.want.requireIn(t, result)
		})
	}
}

func TestARuleThatDidNotFireIsNeverNamedByItsSummary(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), "", "late -")
	result, err := n.fleet().Audit(n.dated(""), nil)
	n.must(err)
	found{findings.Unjudged: {row("shop", "(no code)", policy.Pending, terms{})}}.requireIn(t, result)
}

func TestAnUnknownErrorThatLosesItsWaiverMayFailAtApply(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), waiverFor("[a, b]", "shop"), "lateError a", "late b", "lateError c")
	result, _ := n.fleet().Compare(n.dated("{enforce: []}"), n.dated(waiverFor("[a, b]", "shop")))
	found{findings.MayFail: {row("shop", "a", policy.Pending, terms{State: "No longer waived"})}}.requireIn(t, result)
}

func TestAnUnknownRuleIsListedOnlyIfTheChangeMayFailItOnADayThatIsJudged(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), "", "late a")
	const later = "{enforce: [{rule: a, from: 2030-01-01}]}"
	for name, c := range map[string]struct {
		changed, base string
		isListed      bool
	}{
		"with a base, every day is judged":   {later, "{enforce: []}", true},
		"with none, only today is":           {later, "", false},
		"the base may fail the rule as well": {"{enforce: ['*']}", "{enforce: [a]}", false},
	} {
		if result, _ := n.fleet().Compare(n.dated(c.changed), n.dated(c.base)); (result.Of(findings.MayFail) != nil) != c.isListed {
			t.Errorf("%s: got %v", name, result.Of(findings.MayFail))
		}
	}
}

func TestADeadPlanCountsEvenIfTheBaseFailsOneOfItsRules(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(false, in("shop"), "", "warning a")
	if _, isSafe := n.fleet().Compare(n.dated("{enforce: [a, b]}"), n.dated("{enforce: [a]}")); isSafe {
		t.Error("want the change refused")
	}
}

func TestANewSummaryPatternMayMatchEachRuleThatIsUnknownAtPlan(t *testing.T) {
	t.Parallel()
	const changed = "{enforce: ['summary:Other*']}"
	mayFail := found{findings.MayFail: {row("shop", "a", policy.Pending, terms{State: "May be enforced", Source: line(1)})}}
	for _, base := range []string{"", "{enforce: []}"} {
		n := newNights(t)
		n.record(true, in("shop"), "", "late a", "false b")
		result, _ := n.fleet().Compare(n.dated(changed), n.dated(base))
		mayFail.requireIn(t, result)
	}
	n := newNights(t)
	n.record(true, in("shop"), changed, "late a")
	result, _ := n.fleet().Compare(n.dated(changed), n.dated(""))
	found{}.requireIn(t, result)
}

func TestTheSummaryLeadsWithWhatIsLoosenedAndCountsWhatItCannotSee(t *testing.T) {
	t.Parallel()
	const base, counts = "{enforce: [a]}", "In 3 stacks, 0 rules would start to fail within 14 days, and 0 would start to pass."
	const failing = "\nPlans fail already in 1 stack, because of a rule."
	n := newNights(t)
	n.record(true, in("shop"), base, "false a@x", "false a@y", "warning b")
	n.record(false, in("blog"), base)
	n.record(true, in("wiki"), base, "error e")
	waiving := func(rule, stack string) string { return "{enforce: [a], " + waiverFor(rule, stack)[1:] }
	for changed, want := range map[string]string{
		base:                 "The change loosens nothing.\n" + counts + failing,
		waiving("a", "shop"): "The change loosens the policy in 1 place. It is weaker for 2 rules in 1 stack.\n" + counts + failing,
		waiving("a", "[blog, wiki]"): "The change loosens the policy in 1 place.\n" +
			"The reports cannot tell its whole effect in 2 stacks.\n" + counts + failing,
		waiving("'summary:x'", "shop"): "The change loosens the policy in 1 place.\n" +
			"The reports cannot tell its whole effect in 1 stack.\n" + counts + failing,
		"{enforce: [a, {rule: b, from: 2030-01-01}]}": "The change loosens nothing.\n" + counts +
			"\nOn a later day, 1 rule would start to fail." + failing,
	} {
		if result, _ := n.fleet().Compare(n.dated(changed), n.dated(base)); result.Summary != want {
			t.Errorf("%s gave\n%s", changed, result.Summary)
		}
	}
}

func TestAnItemIsLoosenedOnlyIfItsTextLetsMorePass(t *testing.T) {
	t.Parallel()
	item := func(list, rule, stack, date string) string {
		if list == "enforce" {
			return fmt.Sprintf("{enforce: [{rule: '%s', stack: %s, from: %s}]}", rule, stack, date)
		}
		return fmt.Sprintf("{%s: [{rule: '%s', stack: %s, expires: %s, reason: Why}]}", list, rule, stack, date)
	}
	const past, sooner, date, longer = "2027-02-01", "2027-06-01", "2028-01-01", "2029-01-01"
	waiver, enforce := item("waivers", "a.*", "s*", date), item("enforce", "a.*", "s*", date)
	for name, c := range map[string]struct {
		base, changed string
		want          *findings.Topic
	}{
		"a longer waiver is":               {waiver, item("waivers", "a.*", "s*", longer), findings.Loosened},
		"so is one for more rules":         {waiver, item("waivers", "*", "s*", date), findings.Loosened},
		"or more stacks":                   {waiver, item("waivers", "a.*", "'*'", date), findings.Loosened},
		"or fewer exclusions":              {item("waivers", "a.*", "[s*, '!s1']", date), waiver, findings.Loosened},
		"or one that was a baseline":       {item("baseline", "a.*", "s*", date), waiver, findings.Loosened},
		"or one that was for a summary":    {item("waivers", "summary:*", "s*", date), waiver, findings.Loosened},
		"a shorter one is not":             {waiver, item("waivers", "a.*", "s*", sooner), nil},
		"nor one that is cut off":          {waiver, item("waivers", "a.*", "s*", past), nil},
		"nor a narrower one":               {waiver, item("waivers", "a.b@*", "[shop, s*p, '!s1']", date), nil},
		"nor one that becomes a baseline":  {waiver, item("baseline", "a.*", "s*", date), nil},
		"a new one that is over has ended": {waiver, item("waivers", "b", "shop", past), findings.Ended},
		"even if the base covered it":      {waiver, item("waivers", "a.b", "shop", past), findings.Ended},
		"so has one whose renewal is over": {item("waivers", "b", "shop", "2026-02-01"), item("waivers", "b", "shop", past), findings.Ended},

		"a later enforce is":               {enforce, item("enforce", "a.*", "s*", longer), findings.Loosened},
		"so is a narrower one":             {enforce, item("enforce", "a.b", "s*", date), findings.Loosened},
		"or one that leaves a stack out":   {enforce, item("enforce", "a.*", "[s*, '!s1']", date), findings.Loosened},
		"an earlier one is not":            {enforce, item("enforce", "a.*", "s*", sooner), nil},
		"nor a wider one":                  {enforce, item("enforce", "*", "'*'", date), nil},
		"nor another date that has passed": {item("enforce", "a.*", "s*", "2020-01-01"), item("enforce", "a.*", "s*", past), nil},
	} {
		n := newNights(t)
		n.record(true, in("shop"), "", "false z")
		result, _ := n.fleet().Compare(n.dated(c.changed), n.dated(c.base))
		for _, topic := range []*findings.Topic{findings.Loosened, findings.Ended} {
			if got := result.Of(topic); (got != nil) != (topic == c.want) {
				t.Errorf("%s: got %v under %v", name, got, *topic)
			}
		}
	}
}

func TestABaselineForOneRuleNeedsNoRowBesideThatOfItsRule(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), "", "warning a@x")
	const changed = "{enforce: [a],\nbaseline: [{rule: a@x, stack: shop, reason: Old, expires: 2040-01-01}]}"
	result, isSafe := n.fleet().Compare(n.dated(changed), n.dated("{enforce: []}"))
	ends := terms{State: "Baseline ends", Expires: distant, FailsFrom: distant, Reason: "Old", Source: line(2)}
	found{findings.FailsLater: {row("shop", "a@x", policy.Failed, ends.With("The rule fails from 2040-01-01."))}}.requireIn(t, result)
	if !isSafe {
		t.Error("want the change accepted")
	}
}
