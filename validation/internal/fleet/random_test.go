package fleet

// These tests hold Compare against the code that a plan uses, asked about each side on each day.

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/testkit"
)

// Each date is one of these days from today, so nothing can change between two of them.
var days = []int{-5, 0, 1, 13, 14, 15, 30}

func day(n int) time.Time { return today.AddDate(0, 0, n) }

type dice struct{ *rand.Rand }

func (d dice) pick(from ...string) string { return from[d.IntN(len(from))] }

func (d dice) date() string { return day(days[d.IntN(len(days))]).Format(time.DateOnly) }

func (d dice) pattern() string {
	return d.pick("a", "a", "a@x", "a@y", "a@*", "*@y", "b", "b.*", "*", "c", "summary:*", "summary:*-", "summary:*a*")
}

// draft is a policy. Each item has its list, its pattern, its stack and its date.
type draft [][4]string

func (d dice) item() [4]string {
	stack := d.pick(`"*"`, `"*"`, "s0", "s1", `"s*"`, `"*1"`, "[s0, t1]", `["*", "!s0"]`, `["s*", "!*1"]`)
	return [4]string{d.pick("enforce", "enforce", "enforce", "waivers", "waivers", "baseline", "baseline", "!"), d.pattern(), stack, d.date()}
}

// changed edits one to three fields or items.
func (d dice) changed(base draft) draft {
	p := slices.Clone(base)
	for range 1 + d.IntN(3) {
		switch i, field := d.IntN(len(p)), d.IntN(7); field {
		case 4:
			p = slices.Delete(p, i, i+1)
		case 5:
			p = append(p, d.item())
		default:
			p[i][min(field, 3)] = d.item()[min(field, 3)]
		}
	}
	return p
}

func (p draft) String() string {
	lists := map[string]string{"enforce": "never.fires,\n"}
	for _, item := range p {
		switch item[0] {
		case "!":
			lists["enforce"] += fmt.Sprintf("%q,\n", "!"+item[1])
		case "enforce":
			lists["enforce"] += fmt.Sprintf("{rule: %q, stack: %s, from: %s},\n", item[1], item[2], item[3])
		default:
			lists[item[0]] += fmt.Sprintf("{rule: %q, stack: %s, expires: %s, reason: Why},\n", item[1], item[2], item[3])
		}
	}
	return fmt.Sprintf("{enforce: [%s], waivers: [%s], baseline: [%s]}", lists["enforce"], lists["waivers"], lists["baseline"])
}

func (d dice) settings(name string) policy.Stack {
	s := in(name)
	for range d.IntN(4) {
		switch d.IntN(9) {
		case 0:
			s = setting(s, policy.PromoteWarnings, "promote_warnings", d.pattern(), d.pattern(), "!"+d.pattern())
		case 1:
			s = setting(s, policy.WaiveErrors, "VALIDATION_WAIVE_ERRORS", d.pattern(), "!"+d.pattern())
		case 2:
			s = setting(s, policy.IgnoreWarnings, "ignore_warnings", d.pattern())
		case 3:
			s.Settings[policy.WarningsAsErrors] = testkit.On("warnings_as_errors")
		case 4:
			s.Settings[policy.ErrorsAsWarnings] = testkit.On("VALIDATION_ERRORS_AS_WARNINGS")
		case 5:
			s.BlockLenient = rule.Of(false)
		default:
			s = waiving(s, d.pattern(), d.date())
		}
	}
	return s
}

// trial is one night of a fleet under a base, and a change to that base.
type trial struct {
	*nights
	base, change Dated
	proposed     draft
	stacks       []policy.Stack
	rules        map[string][]string
	night        *Fleet
	story        string
	result       *findings.Result
	isSafe       bool
}

func newTrial(t *testing.T, seed uint64) trial {
	d := dice{rand.New(rand.NewPCG(seed, 0))}
	base := draft{d.item(), d.item(), d.item(), d.item(), d.item(), d.item()}
	tr := trial{nights: newNights(t), proposed: d.changed(base), rules: map[string][]string{}}
	tr.base, tr.change = tr.dated(base.String()), tr.dated(tr.proposed.String())
	for _, name := range []string{"s0", "s1", "t1"} {
		for _, code := range []string{"a", "a@x", "a@y", "b", "b.c@y", "c", d.pick("-", "?")} {
			kind := d.pick("warning", "warning", "error", "false", "false", "false", "late", "lateError")
			tr.rules[name] = append(tr.rules[name], kind+" "+code)
		}
		stack, dies := d.settings(name), d.IntN(4) == 0
		if dies {
			tr.rules[name] = tr.rules[name][:d.IntN(3)]
		}
		tr.stacks = append(tr.stacks, stack)
		tr.record(!dies, stack, base.String(), tr.rules[name]...)
	}
	tr.night = tr.fleet()
	tr.result, tr.isSafe = tr.night.Compare(tr.change, tr.base)
	tr.story = fmt.Sprintf("seed %d: the rules are %q, and the change is from\n%s\nto\n%s", seed, tr.rules, base, tr.proposed)
	return tr
}

// allTrials serves every property, since writing the reports takes most of the time.
var allTrials []trial

// forTrials also asserts that the property has met each of some cases often enough.
func forTrials(t *testing.T, property func(tr trial, met func(string)), cases ...string) {
	for len(allTrials) < *trials {
		allTrials = append(allTrials, newTrial(t, uint64(len(allTrials))))
	}
	counts := map[string]int{}
	for _, tr := range allTrials {
		tr.nights = &nights{t: t}
		if property(tr, func(name string) { counts[name]++ }); t.Failed() {
			t.Fatal(tr.story)
		}
	}
	for _, name := range cases {
		if counts[name] < 10 {
			t.Errorf("too few cases of %s: %v", name, counts)
		}
	}
}

// fails asks a plan about a rule, taking it to be true.
func fails(p Dated, s policy.Stack, r rule.Rule, n int) bool {
	r.Condition, s.Policy, s.Now = rule.Of(true), p.Policy, day(n)
	verdicts, _ := s.Judge(rule.Validator{Rules: []rule.Rule{r}}, policy.ResourcePlan)
	return verdicts[0].Outcome == policy.Failed
}

// onlyUnder returns the days to come on which one policy fails a rule, and the other does not.
func onlyUnder(one, other Dated, s policy.Stack, r rule.Rule) []int {
	return slices.DeleteFunc(slices.Clone(days[1:]), func(n int) bool { return !fails(one, s, r, n) || fails(other, s, r, n) })
}

// anyRule yields rules that may be in a stack, whether or not a report has them.
func anyRule(yield func(rule.Rule) bool) {
	for _, kind := range []string{"warning", "error", "nameless"} {
		for _, code := range []string{"a", "a@x", "a@y", "a@z", "b", "b.c", "b.c@y", "c", "d", "-", "?"} {
			if !yield(testkit.RuleFrom(kind + " " + code)) {
				return
			}
		}
	}
}

// anySettings returns a stack that sets nothing, one that waives every rule, one that promotes, and one that is locked.
func anySettings(name string) []policy.Stack {
	stacks := slices.Repeat([]policy.Stack{in(name)}, 4)
	stacks[1].Settings[policy.ErrorsAsWarnings] = testkit.On("errors_as_warnings")
	stacks[2].Settings[policy.WarningsAsErrors] = testkit.On("warnings_as_errors")
	stacks[3].BlockLenient = rule.Of(false)
	return stacks
}

func hasFired(text string) bool { return testkit.RuleFrom(text).Condition.V }

// nameOf takes a rule as RuleFrom does.
func nameOf(text string) string {
	switch code := testkit.RuleFrom(text).Code.V; {
	case code != "":
		return code
	case hasFired(text):
		return "summary:" + text
	default:
		return rule.NoCode
	}
}

// rows maps "STACK RULE" to fails_from.
func (tr trial) rows(topic *findings.Topic) map[string]string {
	rows := map[string]string{}
	for _, f := range tr.result.Of(topic) {
		rows[f.Stack+" "+f.Rule] = f.FailsFrom
	}
	return rows
}

// isInDoubt reports whether the change has a summary: pattern that a plan has not tried.
func (tr trial) isInDoubt(name string) bool {
	stacks := tr.night.stacks
	s := stacks[slices.IndexFunc(stacks, func(s *stack) bool { return s.name == name })]
	return len(s.untried(tr.change.Policy)) > 0
}

func TestATrueRuleFailsOrPassesByTheChangeExactlyWhenPlansOnEachDaySaySo(t *testing.T) {
	forTrials(t, func(tr trial, met func(string)) {
		want := map[*findings.Topic]map[string]string{findings.WouldFail: {}, findings.FailsLater: {}, findings.WouldPass: {}}
		for _, s := range tr.stacks {
			for _, text := range slices.DeleteFunc(slices.Clone(tr.rules[s.Name]), func(text string) bool { return !hasFired(text) }) {
				row, r := s.Name+" "+nameOf(text), testkit.RuleFrom(text)
				switch failing := onlyUnder(tr.change, tr.base, s, r); {
				case slices.Contains(onlyUnder(tr.base, tr.change, s, r), 0):
					met("passes")
					want[findings.WouldPass][row] = ""
				case len(failing) == 0:
				case failing[0] == 0:
					met("today")
					want[findings.WouldFail][row] = ""
				case failing[0] < 14:
					met("soon")
					want[findings.WouldFail][row] = instant(day(failing[0]))
				default:
					met("later")
					want[findings.FailsLater][row] = instant(day(failing[0]))
				}
			}
		}
		for topic, rows := range want {
			if got := tr.rows(topic); !maps.Equal(got, rows) {
				t.Errorf("%v: got %v, want %v", *topic, got, rows)
			}
		}
		isWhole := !slices.ContainsFunc(tr.night.stacks, func(s *stack) bool { return s.kind() == died })
		if wantSafe := len(want[findings.WouldFail]) == 0; tr.isSafe && !wantSafe || isWhole && tr.isSafe != wantSafe {
			t.Errorf("got the status %t", tr.isSafe)
		}
	}, "passes", "today", "soon", "later")
}

func TestWeakerMissesNothingAndInventsNothing(t *testing.T) {
	forTrials(t, func(tr trial, met func(string)) {
		got := tr.rows(findings.Weaker)
		for name, rules := range tr.rules {
			for _, text := range rules {
				var spared []int
				for _, s := range anySettings(name)[1:3] {
					spared = append(spared, onlyUnder(tr.base, tr.change, s, testkit.RuleFrom(text))...)
				}
				want := ""
				if len(spared) > 0 && slices.Max(spared) < slices.Max(days) {
					met("weaker for a time")
					want = instant(day(days[slices.Index(days, slices.Max(spared))+1]))
				}
				from, isListed := got[name+" "+nameOf(text)]
				if !hasFired(text) && tr.isInDoubt(name) {
					met("a withheld summary")
				} else if isListed != (len(spared) > 0) || from != want {
					t.Errorf("%s in %s: got %t and %q, want %v and %q", text, name, isListed, from, spared, want)
				}
			}
		}
		if slices.ContainsFunc(tr.result.Of(findings.Weaker), func(f findings.Finding) bool { return f.Source == "" }) {
			t.Error("want a cause in each row")
		}
	}, "weaker for a time", "a withheld summary")
}

func TestWhateverAChangeLetsPassHasARowEvenIfNoReportHasIt(t *testing.T) {
	forTrials(t, func(tr trial, met func(string)) {
		rows := slices.Concat(tr.result.Of(findings.Loosened), tr.result.Of(findings.Weaker), tr.result.Of(findings.FailsLater))
		var shown []*policy.Item
		for _, item := range slices.Concat(tr.base.Items, tr.change.Items) {
			if slices.ContainsFunc(rows, func(f findings.Finding) bool { return f.Source == item.Source.Where() }) {
				shown = append(shown, item)
			}
		}
		index, isClean := policy.New(shown), strings.HasPrefix(tr.result.Summary, "The change loosens nothing.")
		if isClean {
			met("nothing loosened")
		}
		for _, name := range []string{"s0", "s1", "t1", "s2", "u"} {
			for _, s := range anySettings(name) {
				for r := range anyRule {
					if len(onlyUnder(tr.base, tr.change, s, r)) == 0 {
						continue
					}
					if met("loosened"); isClean || index.Matching(name, r) == nil {
						t.Errorf("no row shows that %+v passes in %s", r, name)
					}
				}
			}
		}
	}, "nothing loosened", "loosened")
}

func TestAGreenStatusMeansThatNoRuleOfADeadPlanStartsToFailWithin14Days(t *testing.T) {
	forTrials(t, func(tr trial, met func(string)) {
		for _, dead := range tr.night.stacks {
			if !tr.isSafe || dead.kind() != died {
				continue
			}
			met("green with a dead plan")
			for _, s := range anySettings(dead.name) {
				for r := range anyRule {
					if failing := onlyUnder(tr.change, tr.base, s, r); len(failing) > 0 && failing[0] < 14 {
						t.Errorf("%+v starts to fail in %s", r, s.Name)
					}
				}
			}
		}
	}, "green with a dead plan")
}

func TestEachRemedyThatIsOfferedForADeadPlanWorks(t *testing.T) {
	forTrials(t, func(tr trial, met func(string)) {
		for _, note := range tr.result.Notes {
			remedy := slices.Index(remedies, note.Text)
			if remedy < 1 {
				continue
			}
			met(fmt.Sprint("remedy ", remedy))
			mended, later := slices.Clone(tr.proposed), day(15).Format(time.DateOnly)
			for i, item := range append(tr.proposed, [4]string{"enforce", "never.fires"}) {
				if item[0] == "enforce" && remedy == 2 {
					mended = append(mended, [4]string{"baseline", item[1], note.Names[0], later})
				} else if item[0] == "enforce" && i < len(mended) {
					mended[i][3] = later
				}
			}
			result, _ := tr.night.Compare(tr.dated(strings.Replace(mended.String(), "never.fires,", "{rule: never.fires, from: "+later+"},", 1)), tr.base)
			for _, left := range result.Notes {
				if left.Text == recordAgain && slices.Contains(left.Names, note.Names[0]) {
					t.Errorf("this does not work for %s: %s", note.Names[0], note.Text)
				}
			}
		}
	}, "remedy 1", "remedy 2")
}

func TestARuleThatThePlanCouldNotJudgeIsListedIfTheChangeMayFailIt(t *testing.T) {
	forTrials(t, func(tr trial, met func(string)) {
		listed := tr.rows(findings.MayFail)
		for _, s := range tr.stacks {
			for _, text := range tr.rules[s.Name] {
				r := testkit.RuleFrom(text)
				codes := []string{r.Code.V}
				if r.Code.Is == rule.Unknown {
					codes = []string{"a", "a@x", "a@y", "b.c", "c", "d"}
				}
				isUnjudged := r.Condition.Is == rule.Unknown || hasFired(text) && r.Code.Is == rule.Unknown
				// Such a rule fails the plan before the apply could.
				isUnjudged = isUnjudged && (!hasFired(text) || !fails(tr.change, s, r, slices.Max(days)))
				mayFail := slices.ContainsFunc(codes, func(code string) bool {
					r.Code = rule.Of(code)
					return isUnjudged && len(onlyUnder(tr.change, tr.base, s, r)) > 0
				})
				if _, isListed := listed[s.Name+" "+nameOf(text)]; mayFail && !isListed {
					t.Errorf("%s in %s is not listed", text, s.Name)
				} else if mayFail {
					met("unknown")
				}
			}
		}
	}, "unknown")
}

func TestAPolicyThatEqualsItsBaseGivesNoFindingButIncomplete(t *testing.T) {
	forTrials(t, func(tr trial, _ func(string)) {
		result, isSafe := tr.night.Compare(tr.dated(tr.proposed.String()), tr.change)
		if !isSafe || slices.ContainsFunc(result.Topics(), func(topic *findings.Topic) bool { return topic != findings.Incomplete }) {
			t.Errorf("got %t and %s", isSafe, result.Summary)
		}
	})
}
