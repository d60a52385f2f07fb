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

func TestWhatTheCommandsConcludeDependsOnHowTheRunEnded(t *testing.T) {
	t.Parallel()
	const unneeded, unmatched = "unneeded shop a@x 2040-01-01 Old VALIDATION_POLICY:1", "unmatched late VALIDATION_POLICY:1"
	incomplete := []string{"incomplete shop"}
	cutOff := func(f *sandbox) {
		f.record(succeeds, in("shop"), staged, "false a@x")
		report := f.read("report.jsonl")
		f.write("report.jsonl", report[:strings.LastIndex(report, `{"time"`)])
	}
	for name, c := range map[string]struct {
		run   func(*sandbox)
		found []string
		why   string
		// These are the statuses.
		check, baseline int
	}{
		"a whole run shows what is fixed": {func(f *sandbox) { f.record(succeeds, in("shop"), staged, "false a@x") }, []string{unneeded, unmatched}, "", 0, 0},
		"one that died shows nothing":     {func(f *sandbox) { f.record(dies, in("shop"), staged, "false a@x") }, incomplete, "not because of a rule", 1, 1},
		"even before it wrote a line":     {func(f *sandbox) { f.recordLines(dies, "shop", "") }, incomplete, "not because of a rule", 1, 1},
		"nor does one that never ended":   {cutOff, incomplete, "The plan never ended", 1, 1},
		"or that a rule stopped":          {func(f *sandbox) { f.record(succeeds, in("shop"), staged, "false a@x", "error e") }, incomplete, "A rule failed the plan", 0, 1},
		"success with no line is unbound": {func(f *sandbox) { f.recordLines(succeeds, "shop", "") }, []string{"unbound shop"}, "ran remotely", 0, 0},
		"plain lines prove nothing":       {func(f *sandbox) { f.plan(in("shop"), staged, "false a@x") }, nil, "with the record command", 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			f := newSandbox(t)
			f.record(succeeds, in("blog"), staged, "false a@y")
			c.run(f)
			f.run("audit --format json report.jsonl --policy", staged).exits(0).finds("unneeded gone unmatched incomplete unbound", c.found...)
			f.run("audit --format markdown report.jsonl --policy", staged).prints(c.why)
			f.run("check --format markdown report.jsonl --policy", staged).exits(c.check).prints(c.why)
			f.run(adoptUntil+"2027-06-01 report.jsonl --policy", staged).exits(c.baseline)
		})
	}
}

func TestAfterABadNightOnlyAChangeThatCanFailNothingIsGreen(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("wiki"), "", "false b")
	for i := range 11 {
		f.recordLines(dies, fmt.Sprint("shop", i), "")
	}
	f.run("check report.jsonl --base", "{enforce: [a]}", "--policy", "{enforce: [a, {rule: b, stack: [shop1, shop2, wiki]}]}").exits(1).
		prints("2 stacks could not be checked").remarks("may hide a new failure: shop1, shop2")
	f.run("check report.jsonl --base", "{enforce: [a]}", "--policy", `{enforce: [a], waivers: [{rule: a, stack: "*", reason: Why, expires: never}]}`).
		exits(0).prints("INCOMPLETE PLANS (11)")
}

func TestAPlanThatDiedHidesNoMistypedPattern(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), staged, "warning a@x")
	f.record(dies, in("blog"), staged, "false a@y")
	f.run("audit --format json report.jsonl").finds("unmatched", "unmatched late")
	f.recordLines(dies, "wiki", "")
	f.run("audit --format json report.jsonl").finds("unmatched", "unmatched late")
}

func TestEachCommandGivesTheDateOfARunThatIsOverAWeekOld(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.write("p.yaml", staged)
	f.record(succeeds, in("shop"), "p.yaml", "warning a@x")
	for day, isOld := range map[string]bool{"2027-02-21": true, "2027-02-22": false} {
		f.write("old", strings.ReplaceAll(f.read("report.jsonl"), "2027-03-01", day))
		for _, command := range []string{"check", "audit --format markdown", "prune", adoptUntil + "2027-06-01"} {
			o := f.run(command + " --policy p.yaml old")
			o.require(contains(o.stdout+o.stderr, "The oldest run is from "+day) == isOld, "%s: want the date only if it is old", command)
		}
		f.run("audit --format json old").omits(day)
		f.run("audit old report.jsonl").omits(day)
	}
}

func TestLinesThatRecordDidNotWriteAreAsOldAsTheEarliest(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.plan(in("shop"), "", "warning a")
	f.write("old", strings.ReplaceAll(f.read("report.jsonl"), "2027-03-01", "2027-02-01"))
	for _, reports := range []string{"old report.jsonl", "report.jsonl old"} {
		f.run("audit " + reports).prints("The oldest run is from 2027-02-01")
	}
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
	f.write("report.jsonl", failed+strings.Replace(failed, `"succeeded":false`, `"succeeded":true`, 1))
	f.run("audit --format json report.jsonl").finds("incomplete unneeded", "incomplete shop")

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

func TestARunThatStoppedBeforeAWrapperNamedItIsIncompleteUntilTheNextRun(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	for _, night := range []string{"first", "second", "third"} {
		f.record(succeeds, in("shop"), staged, "false a@x")
		start, rest, _ := strings.Cut(strings.Replace(f.read("report.jsonl"), `"shop"`, "null", 1), "\n")
		f.write(night+"-start", start)
		f.write(night+"-rest", rest)
		f.write("report.jsonl", "")
	}
	f.run("audit --format json first-start first-rest second-start --policy", staged).finds("incomplete", "incomplete /srv")
	f.run("check first-start first-rest second-start --policy", staged).exits(1)
	f.run("audit --format json first-start first-rest second-start third-start third-rest --policy", staged).
		finds("incomplete unneeded unbound", "unneeded shop a@x 2040-01-01 Old VALIDATION_POLICY:1")
}

func TestTheEndOfOneStackDoesNotEndAnotherThatStartedAtTheSameInstant(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), staged, "false a@x")
	f.moveReport("old")
	f.record(succeeds, in("blog"), staged, "false a@y")
	start, _, _ := strings.Cut(f.read("report.jsonl"), "\n")
	f.write("killed", strings.Replace(start, `"blog"`, `"shop"`, 1))
	f.run("audit --format json old report.jsonl killed --policy", staged).finds("incomplete unneeded", "incomplete shop")
}

func TestARunWithLinesKeepsItsStackBesideARenamedRunOfTheSameInstant(t *testing.T) {
	t.Parallel()
	f := newSandbox(t)
	f.record(succeeds, in("shop"), staged, "warning b")
	lines := strings.SplitAfter(f.read("report.jsonl"), "\n")
	cutOff, end := strings.Join(lines[:len(lines)-2], ""), lines[len(lines)-2]
	f.write("report.jsonl", cutOff+strings.Replace(end, `"shop"`, `"blog"`, 1))
	f.run("audit --format json report.jsonl").finds("incomplete fired", "incomplete shop", "fired shop b warning")
}
