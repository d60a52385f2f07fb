package message

// These properties hold a note against what the same policy really does when it is changed as the note suggests.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"

	"pgregory.net/rapid"
)

// horizon is the number of days from today within which every date of a random policy lies.
const horizon = 40

// trial is a random policy of every form, and one true rule.
type trial struct {
	testkit.Stack
	fired rule.Rule
	when  policy.Moment
}

func drawTrial(t *rapid.T) (tr trial) {
	pick := func(label string, from ...string) string { return rapid.SampledFrom(from).Draw(t, label) }
	seldom := func(label string) bool { return rapid.IntRange(0, 4).Draw(t, label) == 4 }
	pattern := func() string { return pick("pattern", "a.*", "*", "a.x", "a.x@one", "*@one", "summary:One", "b") }
	date := func() time.Time {
		return testkit.Today.AddDate(0, 0, rapid.SampledFrom([]int{-9, 3, horizon, -2, 0, 1, 14, 15}).Draw(t, "days from today"))
	}
	tr.Now, tr.Name = testkit.Today, pick("stack", "s/prod", "s/dev", "s/prod", "")

	var items []*policy.Item
	for range rapid.IntRange(1, 7).Draw(t, "items") {
		kind := rapid.SampledFrom([]policy.Kind{policy.PolicyEnforce, policy.PolicyBaseline, policy.PolicyWaiver, policy.PolicyEnforce, policy.BlockWaiver}).Draw(t, "kind")
		item, text := policy.Item{Kind: kind, Reason: "Why", End: date(), Quiet: kind != policy.PolicyBaseline && rapid.Bool().Draw(t, "quiet")}, pattern()
		stacks := strings.Fields(pick("stacks", "*", "s/prod", "s/*", "s/dev t", "* !s/dev"))
		switch {
		case kind == policy.BlockWaiver:
			stacks = nil
		case kind == policy.PolicyEnforce && seldom("an exclusion"):
			item, text, stacks = policy.Item{Kind: kind, End: policy.Never()}, "!"+text, nil
		case kind == policy.PolicyEnforce:
			item = policy.Item{Kind: kind, From: date(), End: policy.Never()}
		}
		item.Pattern, item.Source = testkit.List("", text).Patterns[0], policy.Source{File: pick("file", "a", "b"), Line: len(items) + 1}
		for _, stack := range stacks {
			item.Stacks = append(item.Stacks, policy.ParseStack(stack, true))
		}
		if kind == policy.BlockWaiver {
			tr.Waivers = append(tr.Waivers, &item)
		} else {
			items = append(items, &item)
		}
	}
	tr.Policy = policy.New(items)

	for _, role := range []policy.Role{policy.Enforce, policy.IgnoreWarnings, policy.WaiveErrors, policy.PromoteWarnings} {
		if seldom("a list") {
			l := testkit.List(fmt.Sprint("list", role), pattern())
			l.HasUnknown = role != policy.Enforce && seldom("an unknown item")
			tr.Settings[role] = l
		}
	}
	tr.BlockLenient = rapid.SampledFrom([]rule.Value[bool]{{}, rule.Of(false), {}, rule.Of(true), testkit.LateBool}).Draw(t, "errors_as_warnings")
	tr.Settings[policy.ErrorsAsWarnings] = policy.Switch{Name: "errors_as_warnings", On: tr.BlockLenient}

	tr.fired = testkit.Firing(pick("summary", "One", "Two"), "", pick("code", "a.x@one", "a.x", "a.y", "b", ""))
	tr.fired.Severity = rule.Severity(pick("severity", "warning", "error"))
	if seldom("an unknown code") {
		tr.fired.Code = testkit.LateText
	} else if seldom("a data source") {
		tr.when = policy.LastChance
	}
	return tr
}

func (tr trial) verdict() judgement {
	verdicts, _ := tr.Plain().Judge(rule.Validator{Rules: []rule.Rule{tr.fired}}, tr.when)
	return explain(tr.Stack, verdicts[0])
}

func (tr trial) fails() bool { return tr.verdict().Outcome == policy.Failed }

// shown is all the notes that the CLI prints.
func (tr trial) shown() (text string) {
	for _, m := range tr.verdict().shown {
		text += m.Detail
	}
	return text
}

func (tr trial) after(days int) trial {
	tr.Now = testkit.Today.AddDate(0, 0, days)
	return tr
}

// firstDay returns the first day after today on which something holds, or 0.
func (tr trial) firstDay(holds func(trial) bool) int {
	for _, days := range []int{1, 2, 3, 13, 14, 15, horizon - 1, horizon} {
		if holds(tr.after(days)) {
			return days
		}
	}
	return 0
}

func (tr trial) without(kinds ...policy.Kind) trial {
	tr.Policy = policy.New(slices.DeleteFunc(slices.Clone(tr.Policy.Items), func(i *policy.Item) bool { return slices.Contains(kinds, i.Kind) }))
	return tr
}

func (tr trial) withNoPolicyFile() trial {
	return tr.without(policy.PolicyEnforce, policy.PolicyWaiver, policy.PolicyBaseline)
}

func (tr trial) renewing(item *policy.Item) trial {
	renewed := *item
	renewed.End = policy.Never()
	if item.Kind == policy.BlockWaiver {
		tr.Waivers = append(slices.Clone(tr.Waivers), &renewed)
	} else {
		tr.Policy = policy.New(append(slices.Clone(tr.Policy.Items), &renewed))
	}
	return tr
}

// isEnforced is whether the rule fails in a stack that does all it can to let it pass.
func (tr trial) isEnforced() bool {
	tr.Settings, tr.BlockLenient = policy.Settings{policy.ErrorsAsWarnings: testkit.On("lenient")}, rule.Of(true)
	return tr.fails()
}

// checkTrials runs a property, and requires that each of these texts came up, so that it is not true for want of cases.
func checkTrials(t *testing.T, property func(t *rapid.T, tr trial), texts ...string) {
	seen := map[string]int{}
	rapid.Check(t, func(t *rapid.T) {
		tr := drawTrial(t)
		for _, text := range texts {
			seen[text] += strings.Count(tr.shown(), text)
		}
		property(t, tr)
	})
	for _, text := range texts {
		if seen[text] < 3 {
			t.Errorf("%q came up only %d times", text, seen[text])
		}
	}
}

func TestAnEndIsBlamedExactlyWhenRenewingWouldHelp(t *testing.T) {
	t.Parallel()
	checkTrials(t, func(t *rapid.T, tr trial) {
		v := tr.verdict()
		helps := func(item *policy.Item) bool {
			matches, _ := v.Case.Matches(item)
			return v.Outcome == policy.Failed && item.Kind != policy.PolicyEnforce && matches && !tr.renewing(item).fails()
		}
		blamed := strings.Contains(tr.shown(), "This rule fails because its")
		if blamed != slices.ContainsFunc(slices.Concat(tr.Policy.Items, tr.Waivers), helps) {
			t.Fatalf("got %q", tr.shown())
		}
		if blamed && (v.Named.InForce(testkit.Today) || !helps(v.Named) || !strings.Contains(tr.shown(), "its "+v.Named.Kind.Noun())) {
			t.Fatalf("renewing %+v is no help: %q", v.Named, tr.shown())
		}
	}, "its waiver has ended", "its baseline has ended")
}

func TestARuleThatWouldFailWithin14DaysIsShownWithTheDateAndTheDaysLeft(t *testing.T) {
	t.Parallel()
	checkTrials(t, func(t *rapid.T, tr trial) {
		days := tr.firstDay(trial.fails)
		if tr.fails() || days == 0 || days > 14 {
			if strings.Contains(tr.shown(), "will soon fail") || strings.Contains(tr.shown(), "will fail when its last") {
				t.Fatalf("the rule fails in %d days, and got %q", days, tr.shown())
			}
			return
		}
		date := testkit.Today.AddDate(0, 0, days).Format(time.DateOnly)
		if !regexp.MustCompile(fmt.Sprintf(`%s at 00:00:00 UTC and has (at most )?%d days? left`, date, days)).MatchString(tr.shown()) {
			t.Fatalf("the rule fails on %s, and got %q", date, tr.shown())
		}
	}, "will soon fail", "will fail when")
}

func TestARuleSaysExactlyWhenThePolicyEnforcesItOrWill(t *testing.T) {
	t.Parallel()
	checkTrials(t, func(t *rapid.T, tr trial) {
		tr.Settings[policy.Enforce] = nil
		if strings.Contains(tr.shown(), "own settings cannot let the rule pass") != tr.isEnforced() {
			t.Fatalf("got %q", tr.shown())
		}
		if tr.isEnforced() && !strings.Contains(tr.shown(), "Source: ") {
			t.Fatalf("got no source in %q", tr.shown())
		}
		want := ""
		if days := tr.firstDay(trial.isEnforced); days > 0 && !tr.fails() && len(tr.verdict().shown) > 0 {
			want = testkit.Today.AddDate(0, 0, days).Format(time.DateOnly)
		}
		dated := regexp.MustCompile(`(?s)will be enforced from (\S+)|which ends on (\S+).*will fail when that \w+ ends`)
		got := ""
		if match := dated.FindStringSubmatch(tr.shown()); match != nil {
			got = match[1] + match[2]
		}
		if got != want {
			t.Fatalf("got %q, want %q", tr.shown(), want)
		}
	}, "own settings cannot", "will be enforced from", "will fail when that")
}

func TestANoteOnWhatDidNotHelpIsTrue(t *testing.T) {
	t.Parallel()
	checkTrials(t, func(t *rapid.T, tr trial) {
		says := func(text string) bool { return strings.Contains(tr.shown(), text) }
		open := tr
		open.BlockLenient = rule.Value[bool]{}
		switch {
		case says("errors_as_warnings to false") && tr.BlockLenient != rule.Of(false):
			t.Fatal("an unknown value was called false")
		case says("errors_as_warnings to a value that is unknown") && tr.BlockLenient != testkit.LateBool:
			t.Fatal("a known value was called unknown")
		case says("but the provider block sets errors_as_warnings") && open.fails():
			t.Fatal("the rule fails without errors_as_warnings too")
		case says("it takes a waiver block") && tr.fired.Code.V != "" && tr.renewing(testkit.Waive("*", "")).fails():
			t.Fatal("a waiver block is no help")
		case says("it would fail with no policy too") && !tr.withNoPolicyFile().fails():
			t.Fatal("the rule passes with no policy")
		}
		if named := regexp.MustCompile(`It is waived in "([^"*]+)"`).FindStringSubmatch(tr.shown()); named != nil {
			there := tr
			if there.Name = named[1]; there.Name == tr.Name || there.isEnforced() {
				t.Fatalf("the rule is not waived in %s", there.Name)
			}
		}
	}, "errors_as_warnings to false", "to a value that is unknown", "with no policy too", `It is waived in "`)
}

func TestABaselineNeverLetsARulePassThatWouldFailWithNoPolicy(t *testing.T) {
	t.Parallel()
	checkTrials(t, func(t *rapid.T, tr trial) {
		if !tr.withNoPolicyFile().fails() {
			return
		}
		if !tr.without(policy.PolicyWaiver).fails() || tr.fails() != tr.without(policy.PolicyBaseline).fails() {
			t.Fatalf("got %q", tr.shown())
		}
	}, "with no policy too", "because it matches the baseline")
}

func TestAnItemOfEnforceChangesNothingInOtherStacksOrBeforeItsDate(t *testing.T) {
	t.Parallel()
	checkTrials(t, func(t *rapid.T, tr trial) {
		idle := func(i *policy.Item) bool {
			return i.Kind == policy.PolicyEnforce && (i.From.After(testkit.Today) || !slices.Contains(tr.Policy.ItemsFor(tr.Name), i))
		}
		other := tr
		other.Policy = policy.New(slices.DeleteFunc(slices.Clone(tr.Policy.Items), idle))
		if got, want := tr.verdict(), other.verdict(); got.Outcome != want.Outcome || got.By != want.By {
			t.Fatalf("got %s by %q, want %s by %q", got.Outcome, got.By.Setting, want.Outcome, want.By.Setting)
		}
	})
}

func TestARulesStandingIsEnoughToForetellItsOutcomeUnderAnotherPolicyFile(t *testing.T) {
	t.Parallel()
	checkTrials(t, func(t *rapid.T, tr trial) {
		own := tr.verdict().Case.Standing(testkit.Today)
		if want := tr.withNoPolicyFile().verdict().Outcome; own.Outcome != want {
			t.Fatalf("the standing is %s, and with no policy file the rule gives %s", own.Outcome, want)
		}
		tr.Policy = drawTrial(t).Policy
		if got, want := tr.Policy.Match(tr.Name, tr.fired).Given(own, nil).On(testkit.Today).Outcome, tr.verdict().Outcome; got != want {
			t.Fatalf("foretold %s, and a plan gives %s", got, want)
		}
	})
}
