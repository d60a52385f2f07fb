package fleet

import (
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
	waiver := sparing("waivers", "a@x", "shop", "2028-01-01")
	for name, c := range map[string]struct {
		base, changed string
		isSafe        bool
	}{
		"with no base it always counts":     {"", enforce(""), false},
		"a new enforce may":                 {enforce("a"), enforce("a, b"), false},
		"so may a wider pattern":            {enforce("a@x"), enforce("a"), false},
		"a wider stack":                     {enforce("{rule: a, stack: blog}"), enforce("a"), false},
		"an earlier date":                   {enforce("{rule: a, from: 2029-01-01}"), enforce("{rule: a, from: 2028-01-01}"), false},
		"and the loss of an exclusion":      {enforce("a, '!a@x'"), enforce("a"), false},
		"a star is more than a literal one": {enforce(`'a@\*'`), enforce("'a@*'"), false},
		"an enforce for another stack not":  {enforce(""), enforce("{rule: a, stack: blog}"), true},
		"nor one that gains another stack":  {enforce("{rule: a, stack: shop}"), enforce("{rule: a, stack: [shop, blog]}"), true},
		"nor a narrower one":                {enforce("a.*"), enforce("a.x, '!a.x@y'"), true},
		"nor another date that has passed":  {enforce("{rule: a, from: 2021-01-01}"), enforce("{rule: a, from: 2020-01-01}"), true},

		"a waiver that is deleted may":       {waiver, enforce(""), false},
		"so may one that ends sooner":        {waiver, sparing("waivers", "a@x", "shop", "2027-12-01"), false},
		"one that loses this stack":          {waiver, sparing("waivers", "a@x", `["*", "!shop"]`, "2028-01-01"), false},
		"and one that becomes a baseline":    {waiver, sparing("baseline", "a@x", "shop", "2028-01-01"), false},
		"a new waiver may not":               {enforce(""), waiver, true},
		"nor a longer and wider one":         {waiver, sparing("waivers", "a", "[blog, shop]", "never"), true},
		"nor a baseline that becomes one":    {sparing("baseline", "a@x", "shop", "2028-01-01"), waiver, true},
		"nor the loss of one that has ended": {sparing("waivers", "a@x", "shop", "2027-01-01"), enforce(""), true},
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
		findings.Weaker:    {row("shop", "dropped", "", inBase.In("Enforced in the base").With("The rule never fails again."))},
		findings.Narrowed:  {row("", "dropped", "", inBase.In("Changed or gone"))},
	}.requireIn(t, result)
	if isSafe {
		t.Error("want the change refused")
	}
}

func TestEachNewWaiverIsShownAsItIsWritten(t *testing.T) {
	t.Parallel()
	endless := terms{State: "Waiver with no end", Reason: "Why", Source: line(1)}
	weaker := func(rule string) []findings.Finding {
		return []findings.Finding{row("shop", rule, "", endless.With("The rule never fails again."))}
	}
	for name, c := range map[string]struct {
		rule, stack, fired string
		want               found
	}{
		"the row of an exact one spells it": {"a@x", "shop", "false a@x", found{findings.Weaker: weaker("a@x")}},
		"one for all has a row of its own": {`"*"`, `"*"`, "false a@x", found{
			findings.Weaker: weaker("a@x"), findings.Broad: {row("*", "*", "", endless)},
		}},
		"so has one for every subject": {"a", "shop", "false a@x", found{
			findings.Weaker: weaker("a@x"), findings.Broad: {row("shop", "a", "", endless)},
		}},
		"with the exclusions of its stack": {"a@x", `["*", "!lab"]`, "false a@x", found{
			findings.Weaker:  weaker("a@x"),
			findings.Broad:   {row("*", "a@x", "", endless.With("Its stack also has:", "!lab"))},
			findings.NoStack: {row("!lab", "a@x", "", endless)},
		}},
		"one for a summary that is withheld is unproven": {"'summary:*'", "shop", "false -", found{
			findings.Unproven: {row("shop", "summary:*", "", endless)},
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
