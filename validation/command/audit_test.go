package command

import (
	"os"
	"strings"
	"testing"

	"terraform-provider-validation/validation/internal/policy"
)

const audited = `contact: Us
enforce: [a, securty.*, "!none", {rule: b, stack: [blog, gone]}]
waivers:
  - {rule: a@x, stack: "*", reason: All, expires: 2027-03-31}
  - {rule: [a@y, a@fixed], stack: [shop, "!lab"], reason: Shop, expires: 2027-04-01}
  - {rule: a@fixed, stack: [blog, gone], reason: Half, expires: never}
baseline:
  - {rule: a@old, stack: blog, reason: Old, expires: 2027-03-01}
`

func auditedFleet(t *testing.T, partial bool) *sandbox {
	f := newSandbox(t)
	f.partial = partial
	f.write("p.yaml", audited)
	shop := setting(in("shop"), policy.IgnoreWarnings, "ignore_warnings", "noise", "vpc.*", "!other")
	shop = setting(waiving(shop, "spot", "2027-03-10"), policy.PromoteWarnings, "promote_warnings", "b", "renamed")
	f.plan(shop, "p.yaml", "warning a@x", "warning a@y", "false a@fixed", "warning noise", "error spot", "late later", "warning -")
	blog := setting(waiving(in("blog"), "spot", "2027-02-01"), policy.WaiveErrors, "VALIDATION_WAIVE_ERRORS", "e", "idle")
	f.plan(blog, "p.yaml", "false a@x", "false b", "error e", "error e")
	return f
}

func TestAuditShowsTheStateOfAFleetByItsPolicy(t *testing.T) {
	t.Parallel()
	f := auditedFleet(t, false)
	f.run("audit --policy p.yaml report.jsonl").exits(0).prints("In 2 stacks, 6 rules fired: 0 failed, 4 waived, 1 warned and 1 ignored.")
	o := f.run("audit --policy p.yaml --format json report.jsonl report.jsonl").exits(0)
	o.finds("fired",
		"fired shop a@x warning 2027-03-31 All Us p.yaml:4", "fired shop a@y warning 2027-04-01 Shop Us p.yaml:5", "fired shop noise ignored",
		"fired shop spot warning 2027-03-10 Ours", "fired shop summary:warning - warning", "fired blog e warning")
	o.finds("ending ended",
		"ending * a@x 2027-03-31 All Us p.yaml:4", "ending shop spot 2027-03-10 Ours",
		"ended blog spot 2027-02-01 Ours", "ended blog a@old 2027-03-01 Old Us p.yaml:8")
	o.finds("unneeded",
		"unneeded shop a@fixed 2027-04-01 Shop Us p.yaml:5", "unneeded blog a@old 2027-03-01 Old Us p.yaml:8",
		"unneeded shop vpc.*", "unneeded blog idle", "unneeded blog spot 2027-02-01 Ours")
	o.finds("unmatched", "unmatched securty.* Us p.yaml:2", "unmatched renamed")
	o.finds("unknown unbound", "unknown shop later unknown")
	o.finds("no_stack",
		"no_stack gone b Us p.yaml:2", "no_stack gone a@fixed Half Us p.yaml:6",
		"no_stack !lab a@y 2027-04-01 Shop Us p.yaml:5", "no_stack !lab a@fixed 2027-04-01 Shop Us p.yaml:5")
	f.run("audit --policy p.yaml --format json --on 2027-03-31 report.jsonl").
		finds("ending", "ending shop a@y 2027-04-01 Shop Us p.yaml:5", "ending shop a@fixed 2027-04-01 Shop Us p.yaml:5")
}

func TestWithNoPolicyAuditGoesByWhatTheReportsSayOfIt(t *testing.T) {
	t.Parallel()
	o := auditedFleet(t, false).run("audit --format json report.jsonl").exits(0)
	o.finds("ending no_stack", "ending shop a@x 2027-03-31 All", "ending blog a@x 2027-03-31 All", "ending shop spot 2027-03-10 Ours")
	o.finds("unmatched", "unmatched securty.*", "unmatched renamed")
	o.finds("unneeded",
		"unneeded shop a@fixed 2027-04-01 Shop", "unneeded blog a@fixed Half", "unneeded blog a@old 2027-03-01 Old",
		"unneeded shop vpc.*", "unneeded blog idle", "unneeded blog spot 2027-02-01 Ours")
}

func TestWithoutTheFullReportAuditCallsNothingStaleAndSaysSo(t *testing.T) {
	t.Parallel()
	f := auditedFleet(t, true)
	f.run("audit --policy p.yaml --format json report.jsonl").exits(0).remarks("without VALIDATION_REPORT_ALL=true", "blog, shop").
		finds("unneeded unmatched").finds("ending", "ending * a@x 2027-03-31 All Us p.yaml:4", "ending shop spot 2027-03-10 Ours")
	f.write("report.jsonl", "")
	f.run("audit --policy p.yaml --format json report.jsonl").exits(0).remarks("These reports are empty", "report.jsonl").finds("unneeded unmatched")
}

func TestAStackThatMayHideARuleMayNeedAnything(t *testing.T) {
	t.Parallel()
	const policy = `{waivers: [{rule: w, stack: "*", reason: Why, expires: never}]}`
	for name, c := range map[string]struct {
		rules  []string
		needed bool
	}{
		"one whose rules pass needs nothing": {[]string{"false w"}, false},
		"one whose run failed may":           {[]string{"error other"}, true},
		"so may one that judged no rule":     {nil, true},
		"or one with an unknown code":        {[]string{"late ?"}, true},
		"or one whose rule is unknown":       {[]string{"late w"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newSandbox(t)
			f.plan(in("blog"), policy, "false w")
			f.plan(waiving(in("shop"), "w", "never"), policy, c.rules...)
			for _, given := range []string{"", policy} {
				o := f.run("audit report.jsonl --policy", given).exits(0)
				o.require(contains(o.stdout, "NO LONGER NEEDED") != c.needed, "want needed=%t", c.needed)
			}
		})
	}
}

func TestAuditNamesWhatEnforcesARuleAndTheWaiverThatEnded(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("p.yaml", strings.Replace(audited, "securty.*", "n*", 1))
	f.plan(in("blog"), "p.yaml", "warning a@new", "warning a@old", "error a@e", "error own", "error none")
	f.run("audit --policy p.yaml --format json report.jsonl").exits(0).finds("fired",
		"fired blog a@new error Us p.yaml:2", "fired blog a@e error Us p.yaml:2", "fired blog own error", "fired blog none error",
		"fired blog a@old error 2027-03-01 Old Us p.yaml:8")
}

func TestAuditTakesTheReportOfEveryReleasedVersion(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	for version, want := range map[string][]string{
		"0.1.0": {"unbound /srv/old", "fired /srv/old spot error", "fired /srv/old old warning"},
		"0.2.0": {"unbound /srv/old", "fired /srv/old spot warning 2040-01-01 Why", "fired /srv/old old warning", "unneeded /srv/old gone"},
		"0.3.0": {"fired shop spot warning 2040-01-01 Why", "fired shop old warning", "unneeded shop gone"},
	} {
		content, err := os.ReadFile("testdata/" + version + ".jsonl")
		f.must(err)
		f.stdin = string(content)
		f.run("audit --format json -").exits(0).finds("unbound fired unneeded", want...)
	}
}

func TestOneStacksNeedDoesNotKeepAnothersOwnWaiver(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(waiving(in("shop"), "w", "never"), "", "error w")
	f.plan(waiving(in("blog"), "w", "never"), "", "false w")
	f.run("audit --format json report.jsonl").exits(0).finds("unneeded", "unneeded blog w Ours")
}

func TestARuleWithAnUnknownCodeOrSummaryMayNeedAnyPatternButOneWithNoCodeDoesNot(t *testing.T) {
	t.Parallel()
	for rule, idle := range map[string]bool{"warning ?": false, "nameless b": false, "warning -": true, "false ?": true} {
		t.Run(rule, func(t *testing.T) {
			f := newSandbox(t)
			f.plan(waiving(waiving(in("shop"), "a", "never"), "summary:Other", "never"), "", rule, "warning z")
			var want []string
			if idle {
				want = []string{"unneeded shop a Ours", "unneeded shop summary:Other Ours"}
			}
			f.run("audit --format json report.jsonl").exits(0).finds("unneeded", want...)
		})
	}
}

func TestARuleThatFiredIsShownWithTheItemThatItsPlanNamed(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("p.yaml", `waivers:
  - {rule: "a*", stack: shop, reason: Why, expires: 2030-01-01}
  - {rule: "*a", stack: shop, reason: Other, expires: 2040-01-01}
  - {rule: a, stack: shop, reason: Why, expires: 2040-01-02}
baseline:
  - {rule: b, stack: shop, reason: Old, expires: 2040-01-01}`)
	f.plan(waiving(in("shop"), "b", "2040-01-01"), "p.yaml", "error a", "error b")
	f.run("audit --policy p.yaml --format json report.jsonl").exits(0).
		finds("fired", "fired shop a warning 2040-01-02 Why p.yaml:4", "fired shop b warning 2040-01-01 Ours")
}

func TestARuleCountsAsWaivedOnlyIfItsWaiverWasInForceOnTheDayOfItsPlan(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	shop := waiving(waiving(waiving(in("shop"), "ended", "2027-03-01"), "ends", "2027-03-02"), "endless", "never")
	f.plan(shop, "", "error ended", "error ends", "error endless")
	for _, day := range []string{"2027-01-01", "2028-01-01"} {
		f.run("audit report.jsonl --on " + day).exits(0).prints("3 rules fired: 1 failed, 2 waived, 0 warned")
	}
}

func TestAuditJudgesThePatternsOfEverySetting(t *testing.T) {
	t.Parallel()
	for role, names := range map[policy.Role][]string{
		policy.Enforce:         {"VALIDATION_ENFORCE"},
		policy.PromoteWarnings: {"promote_warnings", "VALIDATION_PROMOTE_WARNINGS"},
		policy.WaiveErrors:     {"waive_errors", "VALIDATION_WAIVE_ERRORS"},
		policy.IgnoreWarnings:  {"ignore_warnings", "VALIDATION_IGNORE_WARNINGS"},
	} {
		for _, name := range names {
			t.Run(name, func(t *testing.T) {
				f, want := newSandbox(t), "unneeded shop stale"
				if role.Outcome() == policy.Failed {
					want = "unmatched stale"
				}
				f.plan(setting(in("shop"), role, name, "stale"), "", "false a")
				f.run("audit --format json report.jsonl").exits(0).finds("unneeded unmatched", want)
				f.run("audit report.jsonl").prints("In " + name)
			})
		}
	}
}

func TestAReportFromBeforeCodeUnknownMayHaveAnUnknownCodeWhereverItHasNone(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(waiving(in("shop"), "a", "never"), "", "warning -")
	f.write("report.jsonl", strings.Replace(f.read("report.jsonl"), `,"code_unknown":false`, "", 1))
	f.run("audit --format json report.jsonl").exits(0).finds("unneeded")
}

func TestABaselineIsCalledABaseline(t *testing.T) {
	t.Parallel()
	const policy = `{enforce: [old, held], baseline: [
		{rule: old, stack: shop, reason: Old, expires: 2027-01-01}, {rule: [held, early], stack: shop, reason: Old, expires: 2027-03-09}]}`
	for _, partial := range []bool{true, false} {
		f := newSandbox(t)
		f.partial = partial
		f.plan(in("shop"), policy, "warning old", "warning held", "warning early")
		f.run("audit report.jsonl").omits("Waiver", "waiver").prints(
			"1 failed, 0 waived, 2 in a baseline, 0 warned", "Baseline ended 2027-01-01: Old shop old",
			"Failed. Baseline ended 2027-01-01: Old shop old", "Baseline ends 2027-03-09: Old shop early shop held")

		// Version 0.4.0 does not say in a rule's line which list it names.
		f.write("report.jsonl", strings.ReplaceAll(f.read("report.jsonl"), `"reason_from":"policy_baseline",`, ""))
		f.run("audit report.jsonl").prints("Failed. Waiver or baseline ended")
	}
}

func TestAuditShowsTheEndThatARenewedItemHasNow(t *testing.T) {
	t.Parallel()
	for _, list := range []string{"waivers", "baseline"} {
		for _, partial := range []bool{true, false} {
			f := newSandbox(t)
			f.partial = partial
			f.write("p.yaml", "enforce: [a]\n"+list+": [{rule: a, stack: shop, reason: Why, expires: 2027-03-09}]")
			f.plan(in("shop"), "p.yaml", "warning a")
			f.write("p.yaml", "enforce: [a]\n"+list+": [{rule: a, stack: shop, reason: Renewed, expires: 2028-01-01}]")
			f.run("audit --policy p.yaml --format json report.jsonl").finds("fired ending", "fired shop a warning 2028-01-01 Renewed p.yaml:2")
		}
	}
}

func TestAnUnneededItemSaysWhoElseMayNeedIt(t *testing.T) {
	t.Parallel()
	const others, putOff = "Other stacks, which these reports lack, may still need it.", "the CLI may have put it off until apply"
	policy := func(stack string) string {
		return `{waivers: [{rule: a, stack: "` + stack + `", reason: Why, expires: never}]}`
	}
	for _, format := range []string{"text", "markdown"} {
		f, audit := newSandbox(t), "audit report.jsonl --format "+format+" --policy"
		f.record(succeeds, in("shop/prod"), policy("*/prod"), "false a")
		f.run(audit, policy("*/prod")).prints(others).omits(putOff)
		f.run(audit, "").prints(others)
		f.run(audit, policy("shop/prod")).prints("The plans show no need").omits(others, putOff)
		f.record(succeeds, in("shop/prod"), policy("shop/prod"), "false b")
		f.run(audit, policy("shop/prod")).prints(putOff).omits(others)
	}
}
