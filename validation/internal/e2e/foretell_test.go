package e2e

// These tests hold what the commands say against what a real CLI then does.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// dice writes random stacks and policies.
type dice struct{ *rand.Rand }

func (d dice) pick(from ...string) string { return from[d.IntN(len(from))] }

func (d dice) pattern() string {
	return d.pick("a.*", "a.*", "b.*", "*", "a.x", "a.y", "b.x", "*@one", "a.x@two", "b.x@one", "summary:Rule 1*", "summary:*7")
}

func (d dice) date(days ...int) string { return endingIn(days[d.IntN(len(days))], "2000-01-01") }

func (d dice) policy() string {
	stacks := func() string {
		return d.pick(`"*"`, `"*"`, `"*/prod"`, `["*", "!s1/*"]`, "[s0/prod, s3/dev]", "s2/prod")
	}
	policy := []byte("enforce:\n")
	for range 3 {
		policy = fmt.Appendf(policy, "- {rule: %q, stack: %s, from: %s}\n", d.pattern(), stacks(), d.date(-9, -9, 10, 90))
	}
	policy = fmt.Appendf(policy, "- %q\n- %q\n", d.pattern(), d.pick("!a.y@one", "!summary:*3"))
	for _, list := range []string{"waivers", "baseline"} {
		policy = append(policy, list+":\n"...)
		for range 2 {
			policy = fmt.Appendf(policy, "- {rule: %q, stack: %s, reason: Why, expires: %s}\n", d.pattern(), stacks(), d.date(-5, 5, 90))
		}
	}
	return string(policy)
}

type randomStack struct {
	name, rules, block string
	env                []string
}

// stack gives each rule a code or a summary of its own, by which a finding names it. Only an odd stack has errors.
func (d dice) stack(n int) randomStack {
	s := randomStack{name: fmt.Sprint("s", n, []string{"/prod", "/dev"}[n%2])}
	codes := []string{"null", "null", `timestamp() == "" ? "b.x" : "a.y"`}
	for _, name := range []string{"a.x", "a.y", "b.x", "c"} {
		codes = append(codes, `"`+name+`"`, `"`+name+`@one"`, `"`+name+`@two"`, `"`+name+`@s3:*"`)
	}
	for i, code := range codes {
		severity, condition := d.pick("warning", "warning", []string{"warning", "error"}[n%2]), d.pick("true", "true", "true", "false", `timestamp() == ""`)
		s.rules += fmt.Sprintf("%s {\ncondition = %s\nsummary = \"Rule %d\"\ncode = %s\n}\n", severity, condition, i, code)
	}
	s.rules += newRule("a.new@today")
	for _, name := range []string{"ignore_warnings", "waive_errors", "promote_warnings"} {
		switch d.IntN(4) {
		case 0:
			s.block += fmt.Sprintf("%s = [%q]\n", name, d.pattern())
		case 1:
			s.env = append(s.env, "VALIDATION_"+strings.ToUpper(name)+"="+d.pattern())
		}
	}
	s.block += "errors_as_warnings = " + d.pick("null", "null", "null", "false", "false", "true", `timestamp() == ""`) + "\n"
	s.block += waiver(d.pattern(), `"`+d.date(-5, 5, 90)+`"`)
	s.env = append(s.env, "VALIDATION_STACK="+s.name, "VALIDATION_ENFORCE="+d.pick("", "", "", "b.x@two", "a.x"))
	return s
}

func newRule(code string) string {
	return fmt.Sprintf("warning {\ncondition = true\nsummary = \"New\"\ncode = %q\n}\n", code)
}

// outcomes plans the stacks into a new report, and maps "STACK RULE" to each rule's outcome.
func (w *workspace) outcomes(report string, stacks []randomStack) map[string]string {
	for _, s := range stacks {
		w.setPolicy(s.block)
		w.module(".", "resource \"validation_rules\" \"x\" {\n"+s.rules+"}\n")
		w.with(s.env...).with("VALIDATION_REPORT="+report, "VALIDATION_REPORT_ALL=true").plan().omits("Invalid")
	}
	outcomes := map[string]string{}
	for _, line := range readReport(w.t, filepath.Join(w.dir, report)) {
		switch {
		case line.Code != "" || line.Summary != "":
			outcomes[line.Stack+" "+cmp.Or(line.Code, "summary:"+line.Summary)] = line.Outcome
		case line.Outcome == "unknown":
			outcomes[line.Stack+" (no code)"] = line.Outcome
		}
	}
	return outcomes
}

func TestCheckForetellsAndBaselineKeepsItsWord(t *testing.T) {
	forSeeds(t, 4, 0, func(t *testing.T, d dice) {
		w := newWorkspace(t, every[len(every)-1])
		w.init(`resource "validation_rules" "x" {}`)
		var stacks []randomStack
		for n := range 6 {
			stacks = append(stacks, d.stack(n))
		}
		before := w.underFolder("first", d.policy()).outcomes("report.jsonl", stacks)

		// Violations that the report has not seen: another code, another subject and another stack.
		later := append(slices.Clone(stacks), stacks[0])
		later[len(stacks)].env = append(slices.Clone(stacks[0].env), "VALIDATION_STACK=new/prod")
		for i := range later {
			later[i].rules += newRule("a.other") + newRule("a.new@later")
		}
		w = w.underFolder("second", d.policy(), "enforce: [a.new, a.other]")
		after := w.outcomes("second.jsonl", later)
		w.requireForetold(before, after)
		w.requireSoundBaseline(before, after, later)
	})
}

func (w *workspace) requireForetold(before, after map[string]string) {
	var got, want []string
	for rule, was := range before {
		if (was == "error") != (after[rule] == "error") {
			want = append(want, fmt.Sprint(map[bool]string{true: "passes ", false: "fails "}[was == "error"], rule, " ", after[rule]))
		}
	}
	found, r := w.findings("check report.jsonl")
	for _, f := range found {
		r.require(f.Outcome == after[f.Stack+" "+f.Rule], "a plan does not give %v", f)
		if f.Finding != "unknown" {
			got = append(got, strings.Join([]string{f.Finding, f.Stack, f.Rule, f.Outcome}, " "))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	r.require(len(want) > 5 && slices.Equal(got, want), "check gave\n%q\nand the plans\n%q", got, want)
	r.require((r.process.ExitCode() == 1) == strings.HasPrefix(want[0], "fails"), "want status 1 exactly if a rule would fail")
}

func (w *workspace) requireSoundBaseline(before, without map[string]string, stacks []randomStack) {
	r := w.command("baseline", "--reason", "Old", "--output", "second/baseline.yaml", "report.jsonl", "--expires", endingIn(30, "2000-01-01"))
	r.require(r.process.ExitCode() < 2, "want a baseline")
	leftOut, _, _ := strings.Cut(r.output, "MAY FAIL AT APPLY")
	with, spared := w.outcomes("baseline.jsonl", stacks), 0
	for rule, outcome := range with {
		was, seen := before[rule]
		switch listed := strings.Contains(unwrap(leftOut)+" ", " "+rule+" "); {
		case outcome == "error" && seen:
			r.require(listed && r.process.ExitCode() == 1, "%s fails, and is not listed", rule)
		case outcome != "error" && without[rule] == "error":
			r.require(seen && was != "error", "%s passes, though it is new or failed before", rule)
			spared++
		}
	}
	r.require(spared > 0, "want the baseline to spare some rule")
}

// forSeeds runs a test of the commands once for each seed. The stream keeps one test's dice apart from another's.
func forSeeds(t *testing.T, count int, stream uint64, test func(t *testing.T, d dice)) {
	if *newestDone {
		t.Skip("no CLI changes what the commands say, and the newest has run this")
	}
	t.Parallel()
	for seed := range uint64(count) {
		t.Run(fmt.Sprint("seed-", seed), func(t *testing.T) {
			t.Parallel()
			test(t, dice{rand.New(rand.NewPCG(seed, stream))})
		})
	}
}

// asIn moves every date back, so that a plan today sees what one would see in so many days.
func asIn(days int, config string) string {
	return regexp.MustCompile(`\d{4}-\d\d-\d\d`).ReplaceAllStringFunc(config, func(date string) string {
		parsed, _ := time.Parse(time.DateOnly, date) // The dice wrote it.
		return parsed.AddDate(0, 0, -days).Format(time.DateOnly)
	})
}

// firstFailures plans the stacks on each day on which a date of the dice comes. It maps each rule that fails to the first such day.
func (w *workspace) firstFailures(side, policy string, stacks []randomStack) map[string]int {
	first := map[string]int{}
	for _, day := range []int{90, 10, 5, 0} {
		moved := slices.Clone(stacks)
		for i := range moved {
			moved[i].block = asIn(day, moved[i].block)
		}
		for rule, outcome := range w.underFolder(side, asIn(day, policy)).outcomes(fmt.Sprint(side, day, ".jsonl"), moved) {
			if outcome == "error" {
				first[rule] = day
			}
		}
	}
	return first
}

func TestAReviewForetellsThePlansOfEachDayToCome(t *testing.T) {
	forSeeds(t, *seeds, 2, func(t *testing.T, d dice) {
		w := newWorkspace(t, every[len(every)-1])
		w.init(`resource "validation_rules" "x" {}`)
		stacks := []randomStack{d.stack(0), d.stack(1), d.stack(3)}
		was, is := w.firstFailures("base", d.policy(), stacks), w.firstFailures("policy", d.policy(), stacks)

		found, r := w.findings("check --policy policy --base base base0.jsonl")
		var got, want []string
		weaker := map[string]bool{}
		for _, f := range found {
			weaker[f.Stack+" "+f.Rule] = weaker[f.Stack+" "+f.Rule] || f.Finding == "weaker"
			if f.Finding == "fails" || f.Finding == "upcoming" {
				got = append(got, strings.Join([]string{f.Finding, f.Stack, f.Rule, f.FailsFrom}, " "))
			}
		}
		for rule, day := range is {
			kind, from := map[bool]string{true: "fails", false: "upcoming"}[day < 14], ""
			if day > 0 {
				from = endingIn(day, "2000-01-01T00:00:00Z")
			}
			if before, failed := was[rule]; !failed || day < before {
				want = append(want, kind+" "+rule+" "+from)
			}
		}
		for rule, before := range was {
			day, fails := is[rule]
			r.require(fails && day <= before || weaker[rule], "%s passes for longer, and is not listed", rule)
		}
		slices.Sort(got)
		slices.Sort(want)
		r.require(slices.Equal(got, want) && len(want)+len(weaker) > 0, "check gave\n%q\nand the plans\n%q", got, want)
		mustFail := len(want) > 0 && strings.HasPrefix(want[0], "fails")
		r.require((r.process.ExitCode() == 1) == mustFail, "want status 1 exactly if a rule would fail within 14 days")
	})
}
