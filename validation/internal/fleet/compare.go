package fleet

import (
	"fmt"
	"time"

	"terraform-provider-validation/validation/internal/change"
	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

// comparison holds a fleet against a policy and its base. A base that is not given has no items.
type comparison struct {
	after, before Dated
	change        change.Change
	today         time.Time
	// stricter has the items of either side by which the change may fail a rule.
	stricter policy.Policy
	result   *findings.Result
	// spelt has each item and stack for which the row of a rule shows all that the item says.
	spelt map[pair]bool
}

// Compare finds the rules whose outcome the policy would change: on any day from that under the base, if it is given,
// and else on one day from that in the reports. It also reports whether the runs prove that no stack starts to fail.
// The fleet must pass CanBeJudgedAgain.
func (f *Fleet) Compare(p, base Dated) (result *findings.Result, isSafe bool) {
	result = findings.NewResult(
		findings.WouldFail, findings.Loosened, findings.Weaker, findings.WouldPass, findings.FailsLater,
		findings.Ended, findings.Unmatched, findings.NoStack, findings.MayFail, findings.Incomplete,
	)
	c := comparison{after: p, before: base, today: p.On, result: result, spelt: map[pair]bool{}}
	c.change = change.New(p.Policy, base.Policy, c.today)
	_, c.stricter = c.change.Stricter()
	failing, unproven := 0, map[string][]string{}
	for _, s := range f.stacks {
		failsAlready := c.compareStack(s)
		if failsAlready {
			failing++
		}
		// A stack that a rule stops already cannot start to fail.
		if s.isIncomplete() && (!failsAlready || s.kind() != stopped) {
			for _, remedy := range c.remediesFor(s) {
				unproven[remedy] = append(unproven[remedy], s.label())
			}
		}
	}
	if base.IsGiven {
		result.Summary = c.addLoosened(f)
	}
	f.addIncomplete(result)
	result.Sort()
	f.noteInput(result)
	f.noteUnbound(result)
	for _, remedy := range remedies {
		result.Note(remedy, unproven[remedy])
	}
	result.Summary += c.summary(len(f.stacks), failing, len(unproven[recordAgain])) + f.Age()
	return result, f.stacks != nil && len(unproven) == 0 && result.Of(findings.WouldFail) == nil
}

func (c comparison) summary(stacks, failing, unproven int) string {
	count := func(topic *findings.Topic) string { return text.Count(len(c.result.Of(topic)), "rule") }
	starts := count(findings.WouldFail) + " would start to fail"
	if c.looksAhead() {
		starts += " within 14 days,"
	}
	passes := len(c.result.Of(findings.WouldPass))
	summary := fmt.Sprintf("In %s, %s and %d would start to pass.", text.Count(stacks, "stack"), starts, passes)
	if c.result.Of(findings.FailsLater) != nil {
		summary += "\nOn a later day, " + count(findings.FailsLater) + " would start to fail."
	}
	if failing > 0 {
		summary += "\nPlans fail already in " + text.Count(failing, "stack") + ", because of a rule."
	}
	if unproven > 0 {
		summary += "\n" + text.Count(unproven, "stack") + " could not be checked, because a plan stopped early."
	}
	if stacks == 0 {
		summary += "\nThe reports have no stack, so they prove nothing."
	}
	return summary
}

func (c comparison) compareStack(s *stack) (failsAlready bool) {
	hasUntried := len(s.untried(c.stricter)) > 0
	for r := range s.notFalse {
		failsFrom := policy.Never()
		if r.hasFired() {
			var was time.Time
			was, failsFrom = c.compareRule(s, r)
			// A plan under the new policy may have passed a rule that the base would fail, as after a rename.
			reallyFails := r.outcome == policy.Failed || failsFrom.Equal(c.today)
			failsAlready = failsAlready || was.Equal(c.today) && reallyFails
		}
		unjudged := r.rule()
		if hasUntried && r.isWithheld() {
			unjudged.Summary = rule.Late[string]()
		}
		if (!r.hasFired() || r.isVague()) && c.stricter.Matching(s.name, unjudged) != nil {
			c.addIfAtRisk(s, r, unjudged, failsFrom)
		}
	}
	return failsAlready
}

// compareRule takes a true rule, and returns the instant from which it fails before the change and after it.
func (c comparison) compareRule(s *stack, r judged) (was, is time.Time) {
	var block *policy.Item
	if c.looksAhead() {
		block = s.onlyBlockFor(r)
	}
	was = policy.Never()
	if c.before.IsGiven {
		was = c.before.Match(s.name, r.rule()).Given(r.own, block).FirstFailure(c.today)
	} else if r.outcome == policy.Failed {
		was = c.today
	}
	after := c.after.Match(s.name, r.rule()).Given(r.own, block)
	is = after.FirstFailure(c.today)
	if is.Before(was) && c.looksAt(is) {
		c.addFailure(s, r, after.On(is))
	} else if was.Equal(c.today) && is.After(c.today) {
		verdict, terms := after.On(c.today), inState("No longer enforced")
		if verdict.Named.InForce(c.today) {
			terms = c.after.termsFor(verdict.Named, s, r)
		}
		c.result.Add(findings.WouldPass, s.about(r, verdict.Outcome), terms)
	}
	return was, is
}

func (c comparison) looksAhead() bool { return c.before.IsGiven || c.before.HasFaults }

func (c comparison) looksAt(day time.Time) bool { return c.looksAhead() || day.Equal(c.today) }

// horizon is the first instant at which a rule can start to fail after all the notice that a plan gives its owner.
func (c comparison) horizon() time.Time { return c.today.Add(policy.Notice) }

func (c comparison) addFailure(s *stack, r judged, verdict policy.Verdict) {
	topic, terms := findings.WouldFail, c.causeOf(verdict, "Enforced")
	if verdict.Named != nil {
		terms = c.after.termsFor(verdict.Named, s, r)
	}
	if verdict.FailsFrom.After(c.today) {
		terms.FailsFrom = instant(verdict.FailsFrom)
		terms = terms.With("The rule fails from " + text.Day(terms.FailsFrom) + ".")
	}
	if !verdict.FailsFrom.Before(c.horizon()) {
		topic = findings.FailsLater
		c.noteIfSpelt(verdict.Named, s, r)
	}
	c.result.Add(topic, s.about(r, policy.Failed), terms)
}

func (c comparison) causeOf(verdict policy.Verdict, ifEnforced string) findings.Terms {
	if verdict.Enforce == nil {
		return inState("No longer waived")
	}
	return c.after.termsOf(verdict.Enforce).In(ifEnforced)
}

// addIfAtRisk takes a rule that the plan could not wholly judge, and the instant from which it fails in any case.
func (c comparison) addIfAtRisk(s *stack, r judged, unjudged rule.Rule, failsFrom time.Time) {
	standings := []policy.Standing{r.own}
	if !r.hasFired() {
		standings = []policy.Standing{waived}
		if r.failsBySettings {
			standings = append(standings, promoted)
		}
	}
	atBest, atWorst := c.before.Match(s.name, unjudged).AtBest(), c.after.Match(s.name, unjudged).AtWorst()
	for _, own := range standings {
		was, after := atBest.Given(own, nil).FirstFailure(c.today), atWorst.Given(own, nil)
		is := after.FirstFailure(c.today)
		if is.Before(was) && is.Before(failsFrom) && c.looksAt(is) {
			outcome := c.after.caseOf(s, r).On(c.today).Outcome
			c.result.Add(findings.MayFail, s.about(r, outcome), c.causeOf(after.On(is), "May be enforced"))
			return
		}
	}
}

const recordAgain = "Record these stacks again. Their plans stopped early, and may hide a new failure:"

// remedies are the ways to green for a stack whose plan stopped early. Each works in fewer cases than the last.
var remedies = []string{
	recordAgain,
	"Or, to pass check, set \"from\" more than 14 days ahead in each new enforce item for these stacks:",
	"Or waive each newly enforced pattern in these stacks, for more than 14 days. A baseline also works:",
}

// remediesFor returns those that would work, or none if the change can fail nothing in the stack before the horizon.
func (c comparison) remediesFor(s *stack) (working []string) {
	if !c.before.IsGiven {
		return remedies[:1]
	}
	for _, item := range c.stricter.ItemsFor(s.name) {
		switch {
		case !c.change.MayFail(item, s.name, c.horizon()):
		case !item.Tightens():
			return remedies[:1]
		case item.Pattern.IsStar():
			working = remedies[:2] // No waiver covers the rules that have no code.
		case working == nil:
			working = remedies
		}
	}
	return working
}
