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
	plan := func(own policy.Stack, rules ...string) { f.record(succeeds, own, "p.yaml", rules...) }
	if partial {
		plan = func(own policy.Stack, rules ...string) { f.plan(own, "p.yaml", rules...) }
	}
	plan(shop, "warning a@x", "warning a@y", "false a@fixed", "warning noise", "error spot", "late later", "warning -")
	blog := setting(waiving(in("blog"), "spot", "2027-02-01"), policy.WaiveErrors, "VALIDATION_WAIVE_ERRORS", "e", "idle")
	plan(blog, "false a@x", "false b", "error e", "error e")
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
	o.finds("unneeded gone",
		"unneeded shop a@fixed 2027-04-01 Shop Us p.yaml:5", "gone blog a@old 2027-03-01 Old Us p.yaml:8", "gone blog a@fixed Half Us p.yaml:6",
		"gone shop vpc.*", "gone blog idle", "gone blog spot 2027-02-01 Ours")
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
	o.finds("unneeded gone", "gone shop vpc.*", "gone blog idle", "gone blog spot 2027-02-01 Ours")
}

func TestWithoutRecordAuditCallsNothingStaleAndSaysSo(t *testing.T) {
	t.Parallel()
	f := auditedFleet(t, true)
	f.run("audit --policy p.yaml --format json report.jsonl").exits(0).remarks("Plan these stacks with the record command", "blog, shop").
		finds("unneeded gone unmatched").finds("ending", "ending * a@x 2027-03-31 All Us p.yaml:4", "ending shop spot 2027-03-10 Ours")
	f.write("report.jsonl", "")
	f.run("audit --policy p.yaml --format json report.jsonl").exits(0).remarks("These reports are empty", "report.jsonl").finds("unneeded gone unmatched")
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
		"0.2.0": {"unbound /srv/old", "fired /srv/old spot warning 2040-01-01 Why", "fired /srv/old old warning"},
		"0.3.0": {"fired shop spot warning 2040-01-01 Why", "fired shop old warning"},
	} {
		content, err := os.ReadFile("testdata/" + version + ".jsonl")
		f.must(err)
		f.stdin = string(content)
		f.run("audit --format json -").exits(0).finds("unbound fired unneeded gone", want...)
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
				f, want := newSandbox(t), "gone shop stale"
				if role.Outcome() == policy.Failed {
					want = "unmatched stale"
				}
				f.record(succeeds, setting(in("shop"), role, name, "stale"), "", "false a")
				f.run("audit --format json report.jsonl").exits(0).finds("gone unmatched", want)
				f.run("audit report.jsonl").prints("In " + name)
			})
		}
	}
}

func TestAReportFromBeforeCodeUnknownMayHaveAnUnknownCodeWhereverItHasNone(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, waiving(in("shop"), "a", "never"), "", "warning -", "false a")
	f.run("audit --format json report.jsonl").finds("unneeded", "unneeded shop a Ours")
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

func TestARecordedReportOfVersion050Opens(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	content, err := os.ReadFile("testdata/0.5.0.jsonl")
	f.must(err)
	f.stdin = string(content)
	f.run("audit --format json -").exits(0).omits("hunter2").finds("fired unknown unneeded gone incomplete unbound",
		"fired shop spot warning 2040-01-01 Why", "unknown shop (no code) unknown", "unneeded shop fixed 2040-01-01 Why", "gone shop single 2040-01-01 Why")
	f.run("check - --policy", "{enforce: [spot]}").exits(1).prints("1 rule would start to fail")
}

func TestJSONHasEachValueInItsOwnField(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	const central = "{contact: Us, enforce: [{rule: b, from: 2027-03-09}], waivers: [{rule: [a, c], stack: shop, reason: Why, expires: 2040-01-01}]}"
	f.record(succeeds, in("shop"), central, "false a", "warning b", "warning c", "warning c")
	const item = `"expires":"2040-01-01T00:00:00Z","reason":"Why","contact":"Us","source":"VALIDATION_POLICY:1","fails_from":null,`
	f.run("audit --format json report.jsonl --policy", central).prints(
		`{"finding":"upcoming","stack":"shop","rule":"b","outcome":"warning","expires":null,"reason":null,"contact":"Us",`+
			`"source":"VALIDATION_POLICY:1","fails_from":"2027-03-09T00:00:00Z","count":null,"delete":null}`,
		`{"finding":"shared","stack":"shop","rule":"c","outcome":"warning",`+item+`"count":2,"delete":null}`,
		`{"finding":"unneeded","stack":"shop","rule":"a","outcome":null,`+item+`"count":null,"delete":"pattern"}`)
}

func TestTheAdviceOnAPatternDoesNotLeaveItsListWithOnlyExclusions(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	shop := setting(setting(in("shop"), policy.WaiveErrors, "waive_errors", "a", "!a@prod"), policy.IgnoreWarnings, "ignore_warnings", "b")
	f.record(succeeds, shop, "", "false a", "false b")
	f.run("audit report.jsonl").prints("In ignore_warnings shop b In waive_errors If that leaves only exclusions in the list, make the list empty. shop a")
}

func TestARecordedReportOpensWithOrWithoutItsSwitches(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	for _, version := range []string{"0.6.0", "0.7.0"} {
		content, err := os.ReadFile("testdata/" + version + ".jsonl")
		f.must(err)
		f.stdin = string(content)
		f.run("audit --format json -").exits(0).finds("fired incomplete unbound gone", "fired shop spot warning 2040-01-01 Why")
		f.run("check - --policy", "{enforce: [spot]}").exits(1).prints("1 rule would start to fail")
	}
}
