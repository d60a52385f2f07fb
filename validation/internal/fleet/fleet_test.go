package fleet

import (
	"slices"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/testkit"
)

const (
	central = `{contact: Us, enforce: [a, typo,
		{rule: soon, from: 2027-03-20}],
		waivers: [{rule: a@www, stack: [shop, lab], reason: Site, expires: 2027-03-09, contact: Them}],
		baseline: [{rule: a@fixed, stack: shop, reason: Old, expires: 2040-01-01},
			{rule: a@old, stack: shop, reason: Old, expires: 2027-01-01}]}`
	march9, march20, past, distant = "2027-03-09T00:00:00Z", "2027-03-20T00:00:00Z", "2027-01-01T00:00:00Z", "2040-01-01T00:00:00Z"
)

var (
	site     = terms{State: "Waiver ends", Expires: march9, Reason: "Site", Contact: "Them", Source: line(3)}
	repaired = terms{State: "Baseline ends", Expires: distant, Reason: "Old", Contact: "Us", Source: line(4)}
	ended    = terms{State: "Baseline ended", Expires: past, Reason: "Old", Contact: "Us", Source: line(5)}
)

func TestEachRunHasOneKind(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("whole"), "", "false a")
	n.record(true, in("stopped"), "", "error a")
	n.record(false, in("died"), "", "false a")
	n.record(true, in("unbound"), "")
	n.must(testkit.Plan(n.report.Path, true, in("plain"), "error a"))
	var got []kind
	for _, s := range n.fleet().stacks {
		got = append(got, s.kind())
	}
	if want := []kind{whole, stopped, died, unbound, plain}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestAnAuditGivesEachFindingItsOwnTerms(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), central, "warning a@www", "warning a@www", "false a@fixed", "late a@old", "warning soon")
	result, err := n.fleet().Audit(n.dated(central), nil)
	n.must(err)
	spared, shared := site, row("shop", "a@www", policy.Warned, site.With("The plan judged 2 rules with this code."))
	unneeded := repaired
	spared.SparedBy, shared.Count, unneeded.Delete = string(policy.PolicyWaiver), 2, "item"
	found{
		findings.Ended:     {row("shop", "a@old", "", ended)},
		findings.Ending:    {row("lab", "a@www", "", site), row("shop", "a@www", "", site)},
		findings.Upcoming:  {row("shop", "soon", policy.Warned, terms{State: "Enforced from 2027-03-20", FailsFrom: march20, Contact: "Us", Source: line(2)})},
		findings.Shared:    {shared},
		findings.Unmatched: {row("", "typo", "", terms{State: "In enforce", Contact: "Us", Source: line(1)})},
		findings.NoStack:   {row("lab", "a@www", "", site)},
		findings.Unneeded:  {row("shop", "a@fixed", "", unneeded)},
		findings.Unjudged:  {row("shop", "a@old", policy.Pending, terms{})},
		findings.Fired:     {row("shop", "a@www", policy.Warned, spared), row("shop", "soon", policy.Warned, terms{State: "Warned"})},
	}.requireIn(t, result)
}

func TestAComparisonGivesEachFindingItsOwnTerms(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), "{enforce: [a@www, b]}", "warning a@www", "warning a@new", "warning a@old", "late a@late", "warning b")
	result, _ := n.fleet().Compare(n.dated(central), n.dated(""))
	enforced := terms{State: "Enforced", Contact: "Us", Source: line(1)}
	found{
		findings.WouldFail:  {row("shop", "a@old", policy.Failed, ended), row("shop", "a@new", policy.Failed, enforced)},
		findings.WouldPass:  {row("shop", "a@www", policy.Warned, site), row("shop", "b", policy.Warned, terms{State: "No longer enforced"})},
		findings.MayFail:    {row("shop", "a@late", policy.Pending, enforced.In("May be enforced"))},
		findings.Incomplete: {row("shop", "", "", terms{State: "A rule failed the plan"})},
	}.requireIn(t, result)
}

func TestABaselineHoldsWhatItCanAndListsTheRest(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), "", "warning a@new", "warning a@old", "warning a@www", "warning soon@s3:*", "false a@no")
	violations, result := n.fleet().Baseline(n.dated(central), today.Add(90*24*time.Hour), RuleFilter{})
	if want := []policyfile.Violation{{Rule: "a@new", Stack: "shop"}, {Rule: `soon@s3:\*`, Stack: "shop"}}; !slices.Equal(violations, want) {
		t.Errorf("got %q, want %q", violations, want)
	}
	found{
		findings.LeftOut: {row("shop", "a@old", policy.Failed, ended)},
		findings.HasItem: {row("shop", "a@www", policy.Failed, site)},
	}.requireIn(t, result)
}

func TestPruningTellsAFixedViolationFromOneThatIsGone(t *testing.T) {
	t.Parallel()
	n := newNights(t)
	n.record(true, in("shop"), central, "false a@fixed", "false a@www")
	pruning, err := n.fleet().Prune(n.dated(central), Selection{})
	n.must(err)
	found{
		findings.Pruned: {row("shop", "a@fixed", "", repaired)},
		findings.Gone:   {row("shop", "a@old", "", ended)},
	}.requireIn(t, pruning.Result(nil, true))
}
