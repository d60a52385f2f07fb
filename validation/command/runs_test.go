package command

// These tests are about what the commands make of recorded runs.

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const staged = `{enforce: [a, {rule: late, stack: shop}], baseline: [{rule: a@x, stack: shop, reason: Old, expires: 2040-01-01}]}`

func TestOnlyAStacksLatestRunCountsInWhateverOrder(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(in("shop"), "", "warning a@plain")
	f.moveReport("plain")
	f.record(succeeds, in("shop"), "", "warning a@old")
	f.record(succeeds, in("blog"), "", "warning a@kept")
	f.moveReport("old")
	f.record(succeeds, in("shop"), "", "false a@old", "warning a@new")
	f.moveReport("new")
	lines := strings.SplitAfter(f.read("plain")+f.read("old")+f.read("new"), "\n")
	slices.Reverse(lines)
	f.write("reversed", strings.Join(lines, ""))
	for _, reports := range []string{"plain old new", "new old plain", "old new plain old new", "reversed"} {
		f.run("check --format json "+reports+" --policy", staged).exits(1).remarks("lines that record did not write do not count: shop").
			finds("fails incomplete", "fails shop a@new error VALIDATION_POLICY:1", "fails blog a@kept error VALIDATION_POLICY:1")
	}
	f.run("check old new --policy", staged).omits("do not count")
}

func TestWhatAnAuditConcludesDependsOnHowTheRunEnded(t *testing.T) {
	t.Parallel()
	const (
		idle, hidden = "unneeded shop a@x 2040-01-01 Old VALIDATION_POLICY:1", "may be hidden by an incomplete plan or an unknown code, in shop"
		plain        = "may have stopped early"
	)
	cutOff := func(f *sandbox) {
		f.record(succeeds, in("shop"), staged, "false a@x")
		report := f.read("report.jsonl")
		f.write("report.jsonl", report[:strings.LastIndex(report, `{"time"`)])
	}
	for name, c := range map[string]struct {
		run          func(*sandbox)
		found, shown string
	}{
		"a whole run shows what is fixed":  {func(f *sandbox) { f.record(succeeds, in("shop"), staged, "false a@x") }, idle, ""},
		"with only patterns, it is whole":  {func(f *sandbox) { f.record(succeeds, in("shop"), staged) }, idle, ""},
		"one that died may need any item":  {func(f *sandbox) { f.record(dies, in("shop"), staged, "false a@x") }, "incomplete shop", hidden},
		"even before it wrote a line":      {func(f *sandbox) { f.recordLines(dies, "shop", "") }, "incomplete shop", hidden},
		"so may one that a rule failed":    {func(f *sandbox) { f.record(succeeds, in("shop"), staged, "error e") }, "incomplete shop", hidden},
		"or that lacks its last line":      {cutOff, "incomplete shop", hidden},
		"success with no line is unbound":  {func(f *sandbox) { f.recordLines(succeeds, "shop", "") }, "unbound shop", ""},
		"an unknown code may hide a rule":  {func(f *sandbox) { f.record(succeeds, in("shop"), staged, "false ?") }, idle, hidden},
		"plain lines keep their finding":   {func(f *sandbox) { f.plan(in("shop"), staged, "false a@x") }, idle, plain},
		"and are incomplete if one failed": {func(f *sandbox) { f.plan(in("shop"), staged, "error e") }, "", hidden + plain},
	} {
		t.Run(name, func(t *testing.T) {
			f := newSandbox(t)
			f.record(dies, in("blog"), staged, "false a@y")
			c.run(f)
			f.run("audit --format json report.jsonl --policy", staged).exits(0).finds("unmatched", "unmatched late VALIDATION_POLICY:1").
				finds("unneeded incomplete unbound", slices.DeleteFunc([]string{"incomplete blog", c.found}, func(s string) bool { return s == "" })...)
			o := f.run("audit report.jsonl --policy", staged)
			for _, text := range []string{hidden, plain} {
				o.require(contains(o.stdout+o.stderr, text) == strings.Contains(c.shown, text), "wrong about %q", text)
			}
		})
	}
}

func TestTheNoteOnPlainReportsNamesOnlyTheStacksOnWhichAFindingRests(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(waiving(in("shop"), "a", "never"), "", "false a")
	f.plan(waiving(in("blog"), "a", "never"), "", "error a")
	f.record(succeeds, waiving(in("wiki"), "a", "never"), "", "false a")
	o := f.run("audit report.jsonl")
	o.require(strings.HasSuffix(o.stderr, "the record command:\n  shop\n"), "want a note on shop alone")
}

func TestAPlanThatDiedBeforeItsFirstLineMayHideTheRuleOfAnyReportedPattern(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), staged, "warning a@x")
	f.record(dies, in("blog"), staged, "false a@y")
	f.recordLines(dies, "wiki", "")
	f.run("audit report.jsonl").prints("or an unknown code, in wiki late")
}

func TestCheckAndBaselineNameWhatTheyCouldNotSee(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("policy/a.yaml", "enforce: [a]")
	f.record(dies, in("shop"), "", "false a")
	f.recordLines(dies, "blog", "")
	f.run("check --policy policy report.jsonl").exits(1).prints("Every recorded plan failed with no rule to blame", "INCOMPLETE PLANS (2)")
	f.record(succeeds, in("shop"), "", "error e")
	f.run("check --policy policy report.jsonl").exits(0).prints("A rule failed the plan shop", "The plan failed, with no rule to blame blog")

	f.record(succeeds, in("shop"), "", "warning a")
	f.recordLines(succeeds, "wiki", "")
	f.run(adopt+" report.jsonl").exits(1).prints(`stack: "shop"`).remarks("may lack some rules: blog", "ran remotely: wiki")
	f.record(succeeds, in("blog"), "", "false a")
	f.run(adopt + " report.jsonl").exits(0)
	f.run("check --policy policy --format markdown report.jsonl").prints("ran remotely: `wiki`")
}

func TestARecordedRunOfAnOldProviderIsUnboundUntilTheNextRun(t *testing.T) {
	t.Parallel()
	old, err := os.ReadFile("testdata/0.2.0.jsonl")
	f := newSandbox(t)
	f.must(err)
	f.recordLines(succeeds, "shop", string(old))
	f.run("audit --format json report.jsonl report.jsonl").finds("unbound incomplete fired", "unbound shop")
	f.run("check report.jsonl --policy", "{enforce: [old]}").exits(0).prints("In 1 stack, 0 rules").remarks("ran remotely: shop")
	f.moveReport("old")
	f.record(succeeds, in("shop"), "", "false old")
	f.run("audit --format json report.jsonl old").finds("unbound incomplete fired")

	f.recordLines(succeeds, "", string(old))
	f.run("audit --format json report.jsonl").finds("unbound incomplete", "unbound /srv/old")
	f.run("check report.jsonl --policy", "{enforce: [old]}").exits(2).remarks("the line has no stack")
}

func TestARunIsWholeOnlyIfNothingSpeaksAgainstIt(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(dies, in("shop"), staged, "false a@x")
	failed := f.read("report.jsonl")
	f.write("cut", failed[:strings.LastIndex(failed, `{"time"`)])
	f.write("report.jsonl", failed+strings.Replace(failed, `"succeeded":false`, `"succeeded":true`, 1))
	f.run("audit --format json report.jsonl").finds("incomplete unneeded", "incomplete shop")
	f.run("check cut --policy", staged).exits(0).prints("The report lacks the line that says how the plan ended shop")

	f.partial = true
	f.record(succeeds, in("shop"), staged, "warning b")
	f.run("audit --format json report.jsonl --policy", staged).finds("incomplete unneeded")
}

func TestAFleetWithNoRulesLeavesEveryEnforceUnmatched(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), "{enforce: [a]}")
	f.run("audit --format json report.jsonl").finds("unmatched", "unmatched a")
}

func TestAStackWithAnOldCopyOfTheProviderBesideANewOneKeepsTheRulesOfTheNewOne(t *testing.T) {
	t.Parallel()
	const line = `{"directory":"/srv","stack":%s,"type":"validation_error","summary":"%s","severity":"warning","outcome":"warning","matches":[]}` + "\n"
	f := newSandbox(t)
	f.recordLines(succeeds, "shop", fmt.Sprintf(line, `"shop"`, "New")+fmt.Sprintf(line, "null", "Old"))
	f.run("audit --format json report.jsonl").finds("fired unbound incomplete", "fired shop summary:New warning")
}

func TestAStartWithNoEndOutranksTheOlderRunsOfItsStack(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), staged, "false a@x")
	f.moveReport("old")
	f.record(succeeds, in("shop"), staged, "false a@x")
	start, rest, _ := strings.Cut(f.read("report.jsonl"), "\n")
	f.write("start", start)
	f.write("rest", rest)
	f.write("renamed", strings.Replace(start, `"shop"`, `"wrapper"`, 1))
	const unneeded = "unneeded shop a@x 2040-01-01 Old VALIDATION_POLICY:1"
	for reports, want := range map[string]string{
		"old start": "incomplete shop", "start old": "incomplete shop", "rest start": unneeded, "renamed rest": unneeded,
	} {
		f.run("audit --format json "+reports+" --policy", staged).finds("incomplete unneeded", want)
	}
}

func TestARunThatIsDatedOverAnHourAheadGives2(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), staged, "false a@x")
	for clock, status := range map[string]int{"00:59": 0, "01:01": 2} {
		f.write("ahead", strings.ReplaceAll(f.read("report.jsonl"), `"run":"2027-03-01T00:00`, `"run":"2027-03-01T`+clock))
		for _, command := range []string{"check --on 2030-01-01", "audit", adoptUntil + "2027-06-01"} {
			if o := f.run(command+" ahead --policy", staged).exits(status); status == 2 {
				o.remarks("the run of shop is dated 2027-03-01T01:01:00Z")
			}
		}
	}
}
