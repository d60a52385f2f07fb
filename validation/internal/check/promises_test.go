package check

// These properties hold a note against what the same policy really does when it is changed as the note suggests.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// horizon is the number of days from today within which every date of a random policy lies.
const horizon = 40

// trial is a random policy of every form, and one true rule.
type trial struct {
	Policy
	rule Rule
	when Moment
}

func drawTrial(t *rapid.T) (tr trial) {
	pick := func(label string, from ...string) string { return rapid.SampledFrom(from).Draw(t, label) }
	seldom := func(label string) bool { return rapid.IntRange(0, 4).Draw(t, label) == 4 }
	pattern := func() string { return pick("pattern", "a.*", "*", "a.x", "a.x@one", "*@one", "summary:One", "b") }
	date := func() time.Time {
		return today.AddDate(0, 0, rapid.SampledFrom([]int{-9, 3, horizon, -2, 0, 1, 14, 15}).Draw(t, "days from today"))
	}
	tr.Now, tr.Stack = today, pick("stack", "s/prod", "s/dev", "s/prod", "")

	var items []*Item
	for range rapid.IntRange(1, 7).Draw(t, "items") {
		kind := rapid.SampledFrom([]Kind{FileEnforce, FileBaseline, FileWaiver, FileEnforce, BlockWaiver}).Draw(t, "kind")
		item, text := Waiving(kind, "Why", date(), kind != FileBaseline && rapid.Bool().Draw(t, "quiet")), pattern()
		stacks := strings.Fields(pick("stacks", "*", "s/prod", "s/*", "s/dev t", "* !s/dev"))
		switch {
		case kind == BlockWaiver:
			stacks = nil
		case kind == FileEnforce && seldom("an exclusion"):
			item, text, stacks = Enforcing(time.Time{}), "!"+text, nil
		case kind == FileEnforce:
			item = Enforcing(date())
		}
		item.Pattern, item.Source = list("", text).Patterns[0], Source{pick("file", "a", "b"), len(items) + 1}
		for _, stack := range stacks {
			item.Stacks = append(item.Stacks, ParseStack(stack, true))
		}
		if kind == BlockWaiver {
			tr.Waivers = append(tr.Waivers, &item)
		} else {
			items = append(items, &item)
		}
	}
	tr.File = NewFile(items)

	for _, role := range []Role{Enforce, IgnoreWarnings, WaiveErrors, PromoteWarnings} {
		if seldom("a list") {
			l := list(fmt.Sprint("list", role), pattern())
			l.HasUnknown = role != Enforce && seldom("an unknown item")
			tr.Settings[role] = l
		}
	}
	tr.BlockLenient = rapid.SampledFrom([]Value[bool]{{}, Of(false), {}, Of(true), lateBool}).Draw(t, "errors_as_warnings")
	tr.Settings[ErrorsAsWarnings] = Switch{"errors_as_warnings", tr.BlockLenient}

	tr.rule = firing(pick("summary", "One", "Two"), "", pick("code", "a.x@one", "a.x", "a.y", "b", ""))
	tr.rule.Severity = Severity(pick("severity", "warning", "error"))
	if seldom("an unknown code") {
		tr.rule.Code = lateText
	} else if seldom("a data source") {
		tr.when = LastChance
	}
	return tr
}

func (tr trial) verdict() Verdict {
	verdicts, _ := tr.Judge(Config{Rules: []Rule{tr.rule}}, tr.when)
	return verdicts[0]
}

func (tr trial) fails() bool { return tr.verdict().Outcome == Failed }

// shown is all the notes that the CLI prints.
func (tr trial) shown() (text string) {
	for _, m := range Messages([]Verdict{tr.verdict()}) {
		text += m.Detail
	}
	return text
}

func (tr trial) after(days int) trial {
	tr.Now = today.AddDate(0, 0, days)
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

func (tr trial) without(kinds ...Kind) trial {
	tr.File = NewFile(slices.DeleteFunc(slices.Clone(tr.File.Items), func(i *Item) bool { return slices.Contains(kinds, i.Kind) }))
	return tr
}

func (tr trial) withNoPolicyFile() trial { return tr.without(FileEnforce, FileWaiver, FileBaseline) }

func (tr trial) renewing(item *Item) trial {
	renewed := *item
	renewed.end = never
	if item.Kind == BlockWaiver {
		tr.Waivers = append(slices.Clone(tr.Waivers), &renewed)
	} else {
		tr.File = NewFile(append(slices.Clone(tr.File.Items), &renewed))
	}
	return tr
}

// isEnforced is whether the rule fails in a stack that does all it can to let it pass.
func (tr trial) isEnforced() bool {
	tr.Settings, tr.BlockLenient = Settings{ErrorsAsWarnings: on("lenient")}, Of(true)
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
	checkTrials(t, func(t *rapid.T, tr trial) {
		v := tr.verdict()
		helps := func(item *Item) bool {
			return v.Outcome == Failed && item.Kind != FileEnforce && item.matches(targetOf(tr.rule)) == yes && !tr.renewing(item).fails()
		}
		blamed := strings.Contains(tr.shown(), "This rule fails because its")
		if blamed != slices.ContainsFunc(slices.Concat(tr.File.Items, tr.Waivers), helps) {
			t.Fatalf("got %q", tr.shown())
		}
		if blamed && (v.Named.InForce(today) || !helps(v.Named) || !strings.Contains(tr.shown(), "its "+v.Named.Kind.Noun())) {
			t.Fatalf("renewing %+v is no help: %q", v.Named, tr.shown())
		}
	}, "its waiver has ended", "its baseline has ended")
}

func TestARuleThatWouldFailWithin14DaysIsShownWithTheDateAndTheDaysLeft(t *testing.T) {
	checkTrials(t, func(t *rapid.T, tr trial) {
		days := tr.firstDay(trial.fails)
		if tr.fails() || days == 0 || days > 14 {
			if strings.Contains(tr.shown(), "will soon fail") || strings.Contains(tr.shown(), "will fail when") {
				t.Fatalf("the rule fails in %d days, and got %q", days, tr.shown())
			}
			return
		}
		date := today.AddDate(0, 0, days).Format(time.DateOnly)
		if !regexp.MustCompile(fmt.Sprintf(`%s at 00:00:00 UTC and has (at most )?%d days? left`, date, days)).MatchString(tr.shown()) {
			t.Fatalf("the rule fails on %s, and got %q", date, tr.shown())
		}
	}, "will soon fail", "will fail when")
}

func TestARuleSaysExactlyWhenThePolicyEnforcesItOrWill(t *testing.T) {
	checkTrials(t, func(t *rapid.T, tr trial) {
		tr.Settings[Enforce] = nil
		if strings.Contains(tr.shown(), "own settings cannot let the rule pass") != tr.isEnforced() {
			t.Fatalf("got %q", tr.shown())
		}
		if tr.isEnforced() && !strings.Contains(tr.shown(), "Source: ") {
			t.Fatalf("got no source in %q", tr.shown())
		}
		want := ""
		if days := tr.firstDay(trial.isEnforced); days > 0 && !tr.fails() && len(Messages([]Verdict{tr.verdict()})) > 0 {
			want = "will be enforced from " + today.AddDate(0, 0, days).Format(time.DateOnly)
		}
		if got := regexp.MustCompile(`will be enforced from \S+`).FindString(tr.shown()); got != want {
			t.Fatalf("got %q, want %q", tr.shown(), want)
		}
	}, "own settings cannot", "will be enforced from")
}

func TestANoteOnWhatDidNotHelpIsTrue(t *testing.T) {
	checkTrials(t, func(t *rapid.T, tr trial) {
		says := func(text string) bool { return strings.Contains(tr.shown(), text) }
		open := tr
		open.BlockLenient = Value[bool]{}
		switch {
		case says("errors_as_warnings to false") && tr.BlockLenient != Of(false):
			t.Fatal("an unknown value was called false")
		case says("errors_as_warnings to a value that is unknown") && tr.BlockLenient != lateBool:
			t.Fatal("a known value was called unknown")
		case says("but the provider block sets errors_as_warnings") && open.fails():
			t.Fatal("the rule fails without errors_as_warnings too")
		case says("it takes a waiver block") && tr.rule.Code.V != "" && tr.renewing(waive("*", "")).fails():
			t.Fatal("a waiver block is no help")
		case says("it would fail with no policy too") && !tr.withNoPolicyFile().fails():
			t.Fatal("the rule passes with no policy")
		}
		if named := regexp.MustCompile(`It is waived in "([^"*]+)"`).FindStringSubmatch(tr.shown()); named != nil {
			there := tr
			if there.Stack = named[1]; there.Stack == tr.Stack || there.isEnforced() {
				t.Fatalf("the rule is not waived in %s", there.Stack)
			}
		}
	}, "errors_as_warnings to false", "to a value that is unknown", "with no policy too", `It is waived in "`)
}

func TestABaselineNeverLetsARulePassThatWouldFailWithNoPolicy(t *testing.T) {
	checkTrials(t, func(t *rapid.T, tr trial) {
		if !tr.withNoPolicyFile().fails() {
			return
		}
		if !tr.without(FileWaiver).fails() || tr.fails() != tr.without(FileBaseline).fails() {
			t.Fatalf("got %q", tr.shown())
		}
	}, "with no policy too", "because it matches the baseline")
}

func TestAnItemOfEnforceChangesNothingInOtherStacksOrBeforeItsDate(t *testing.T) {
	checkTrials(t, func(t *rapid.T, tr trial) {
		idle := func(i *Item) bool { return i.Kind == FileEnforce && (i.from.After(today) || !i.isFor(tr.Stack)) }
		other := tr
		other.File = NewFile(slices.DeleteFunc(slices.Clone(tr.File.Items), idle))
		if got, want := tr.verdict(), other.verdict(); got.Outcome != want.Outcome || got.By != want.By {
			t.Fatalf("got %s by %q, want %s by %q", got.Outcome, got.By.Setting, want.Outcome, want.By.Setting)
		}
	})
}

func TestTheIndexFindsWhatAScanWould(t *testing.T) {
	checkTrials(t, func(t *rapid.T, tr trial) {
		target := targetOf(tr.rule)
		want := slices.DeleteFunc(slices.Clone(tr.File.Items), func(i *Item) bool { return i.matches(target) == no || !i.isFor(tr.Stack) })
		if got := tr.File.matching(tr.Stack, target); !slices.Equal(got, want) {
			t.Fatalf("got %d items, want %d", len(got), len(want))
		}
	})
}

func TestARulesStandingIsEnoughToForetellItsOutcomeUnderAnotherPolicyFile(t *testing.T) {
	checkTrials(t, func(t *rapid.T, tr trial) {
		own := tr.verdict().Own
		if want := tr.withNoPolicyFile().verdict().Outcome; own.Outcome != want {
			t.Fatalf("the standing is %s, and with no policy file the rule gives %s", own.Outcome, want)
		}
		tr.File = drawTrial(t).File
		if got, want := tr.File.Foretell(tr.Stack, tr.rule, own, today).Outcome, tr.verdict().Outcome; got != want {
			t.Fatalf("foretold %s, and a plan gives %s", got, want)
		}
	})
}

func TestThePatternForACodeMatchesItAndNoOtherSubject(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		subjects := rapid.StringOfN(rapid.RuneFrom([]rune(`a*\@! `)), 1, 4, -1).Filter(func(s string) bool { return !IsBlank(s) })
		subject, other := subjects.Draw(t, "subject"), subjects.Draw(t, "other")
		for _, text := range []string{subject, other} {
			same := plain(text) == plain(subject)
			if got := applies(WaiveErrors, firing("", "", "a@"+text), PatternFor("a@"+subject)); (got == yes) != same {
				t.Fatalf("%q against the subject %q gave %d", PatternFor("a@"+subject), text, got)
			}
			if ParseStack(Literally(subject), false).Matches(text) != same {
				t.Fatalf("%q is wrong about the stack %q", Literally(subject), text)
			}
		}
	})
}

func TestTheIndexFindsTheStacksThatAScanWould(t *testing.T) {
	word := func(letters string, shortest int) *rapid.Generator[string] {
		return rapid.StringOfN(rapid.RuneFrom([]rune(letters)), shortest, 5, -1)
	}
	rapid.Check(t, func(t *rapid.T) {
		var items []*Item
		for _, stacks := range rapid.SliceOfN(rapid.SliceOfN(word("*ab/*!", 1), 1, 3), 1, 6).Draw(t, "stacks") {
			item := &Item{Kind: rapid.SampledFrom([]Kind{FileWaiver, FileEnforce}).Draw(t, "kind"), Pattern: list("", "a").Patterns[0]}
			for _, stack := range stacks {
				item.Stacks = append(item.Stacks, ParseStack(stack, true))
			}
			items = append(items, item)
		}
		name := word("ab/", 0).Draw(t, "name")
		want := slices.DeleteFunc(slices.Clone(items), func(i *Item) bool { return !i.isFor(name) })
		if got := NewFile(items).Matching(name, firing("", "", "a")); !slices.Equal(got, want) {
			t.Fatalf("got %d items, want %d", len(got), len(want))
		}
	})
}
