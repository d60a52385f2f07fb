package command

import (
	"testing"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

func TestCheckListsFaultsAndDoubtsWithNoReport(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", "enforce: [a]")
	f.write("policy/b.yaml.txt", "enforce: [b]")
	f.run("check --policy policy").exits(0).prints("0 faults and 0 doubts").remarks("no part of the policy", "policy/b.yaml.txt")
	f.write("policy/b.yaml", "baseline:\n- {rule: a.*, stack: a, reason: Old, expires: 2040-01-01}")
	f.run("check --policy policy").exits(0).prints("1 doubt.").remarks(`policy/b.yaml:2: doubt: the baseline's rule "a.*" has a wildcard`)
	f.write("policy/c.yaml", "enforce: [all]")
	f.run("check --policy policy").exits(1).prints("2 doubts").remarks("policy/c.yaml:1: doubt: enforce is a list of patterns")
	f.write("policy/c.yaml", "enforce: [a b]\nowner: Us")
	f.plan(in("shop"), "", "error a")
	f.run("check --policy policy report.jsonl").exits(1).prints("The policy has 2 faults").
		remarks(`policy/c.yaml:1: an item of enforce is "a b"`, `policy/c.yaml:2: the key "owner" is unknown`)
	f.run("check --policy policy --format json report.jsonl").exits(1).finds("fails passes").remarks("policy/c.yaml:1: ")
}

func TestCheckShowsWhatAnotherPolicyWouldChange(t *testing.T) {
	t.Parallel()
	const before = `{enforce: [gone, old], waivers: [{rule: "*@x", stack: "*", reason: Old, expires: never}]}`
	f := newSandbox(t)
	f.plan(in("shop"), before, "warning new", "warning gone", "warning old", "error e@x", "warning same", "false new@no", "warning ended", "error w")
	f.plan(in("blog"), before, "warning new", "late new@late", "late same", "warning ?", "warning -")
	f.plan(setting(in("lab"), policy.IgnoreWarnings, "ignore_warnings", "*"), before, "warning gone", "warning new", "warning soon")
	f.plan(setting(in("pinned"), policy.Enforce, "VALIDATION_ENFORCE", "w"), before, "error w")
	f.plan(policy.Stack{Name: "strict", BlockLenient: rule.Of(false)}, before, "error w")
	f.write("p.yaml", `contact: Us
enforce:
  - {rule: [new, old, ended], stack: ["*", "!lab"]}
  - "summary:warning -"
  - {rule: soon, from: 2027-04-01}
waivers:
  - {rule: w, stack: "*", reason: Why, expires: 2027-04-01, contact: Them}
  - {rule: ended, stack: shop, reason: Was, expires: 2027-01-01}
baseline:
  - {rule: old, stack: shop, reason: Old, expires: 2027-05-01}
`)
	o := f.run("check --policy p.yaml --format json report.jsonl").exits(1).remarks("with the record command", "blog, lab, pinned, shop, strict")
	o.finds("fails",
		"fails shop new error Us p.yaml:3", "fails blog new error Us p.yaml:3", "fails blog summary:warning - error Us p.yaml:4",
		"fails shop e@x error", "fails shop ended error 2027-01-01 Was Us p.yaml:8")
	o.finds("passes",
		"passes shop gone warning", "passes lab gone ignored", "passes shop w warning 2027-04-01 Why Them p.yaml:7",
		"passes shop old warning 2027-05-01 Old Us p.yaml:10")
	o.finds("unknown", "unknown blog new@late unknown Us p.yaml:3", "unknown blog same unknown Us p.yaml:4",
		"unknown blog summary:warning ? warning Us p.yaml:3")

	f.run("check --policy p.yaml --on 2027-04-01 report.jsonl").prints(
		"In 5 stacks, 6 rules would start to fail and 3 would start to pass.", "lab soon p.yaml:5", "No longer waived shop e@x")
	f.run("check report.jsonl --policy", before).exits(0).prints("0 rules would start to fail and 0 would")
}

func TestWithABaseAnErrorNeedsThePolicyFromTheEndOfItsStacksOwnWaiver(t *testing.T) {
	t.Parallel()
	const base = "{waivers: [{rule: '*', stack: shop, reason: Why, expires: never}]}"
	f := newSandbox(t)
	shop := waiving(waiving(waiving(in("shop"), "a", "2027-03-05"), "b", "2027-04-01"), "c", "never")
	f.record(succeeds, shop, base, "error a", "warning a@x", "error b", "error c")
	f.run("check --format json report.jsonl --base", base, "--policy", "{enforce: []}").exits(1).
		finds("fails upcoming", "fails shop a error 2027-03-05 Ours 2027-03-05", "upcoming shop b error 2027-04-01 Ours 2027-04-01")
}

func TestWithABaseThe14DaysStartOnTheDayThatIsGiven(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), "", "warning a")
	for on, want := range map[string]string{
		"2027-03-18": "upcoming shop a error VALIDATION_POLICY:1 2027-04-01",
		"2027-03-19": "fails shop a error VALIDATION_POLICY:1 2027-04-01",
		"2027-04-01": "fails shop a error VALIDATION_POLICY:1",
	} {
		f.run("check --format json report.jsonl --on "+on+" --base", "{enforce: []}", "--policy", "{enforce: [{rule: a, from: 2027-04-01}]}").
			finds("fails upcoming", want)
	}
}

func TestWithNoBaseCheckMovesNoDateOfAStacksOwnWaiver(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(waiving(in("shop"), "a", "2027-04-01"), "", "error a")
	f.run("check --on 2028-01-01 --format json report.jsonl --policy", "{enforce: []}").exits(0).finds("fails passes unknown")
}

func TestCheckNamesAnEmptyReportAndOneThatRecordDidNotWrite(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(in("blog"), "", "warning a")
	f.record(succeeds, in("shop"), "", "warning a")
	f.write("empty.jsonl", "\n")
	f.run("check --format markdown report.jsonl empty.jsonl --policy", "{enforce: []}").exits(0).
		prints("wrote no report: `empty.jsonl` >", "no longer needed: `blog`").omits("shop")
	f.run("check empty.jsonl --policy", "{enforce: []}").exits(1).prints("The reports have no stack")
	f.run("check empty.jsonl --base", "{enforce: []}", "--policy", "{enforce: []}").exits(1)
}
