package fleet

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

// Baseline lists the violations that would start to fail before a date, and finds those that
// a baseline cannot hold. The fleet must pass CanBeJudgedAgain.
func (f *Fleet) Baseline(p Dated, expires time.Time, only RuleFilter) ([]policyfile.Violation, *findings.Result) {
	result := findings.NewResult(findings.LeftOut, findings.HasItem, findings.MayFail)
	byName := func(a, b *stack) int { return strings.Compare(a.name, b.name) }
	var violations []policyfile.Violation
	var wide, delayed []string
	stacks := 0
	for _, s := range slices.SortedFunc(slices.Values(f.stacks), byName) {
		patterns, delays := p.patternsFor(result, s, expires, only)
		for _, pattern := range patterns {
			violations = append(violations, policyfile.Violation{Rule: pattern, Stack: policy.Literally(s.name)})
			if _, _, hasSubject := rule.SplitCode(pattern); !hasSubject {
				wide = append(wide, pattern+" in "+s.name)
			}
			if delays {
				delayed = append(delayed, s.name)
			}
		}
		stacks += min(len(patterns), 1)
	}
	result.Sort()
	result.Summary = fmt.Sprintf("The baseline has %s for %s.",
		text.Count(len(violations), "item"), text.Count(stacks, "stack"))
	result.Note("In "+text.Count(len(wide), "item")+" the code has no subject. "+
		"Such an item also covers every subject that the code gets later:", wide)
	result.Note("These stacks have a warning whose code is unknown at plan. An item may turn out to match it, "+
		"so the baseline also delays its failure from the plan to the apply:", delayed)
	f.noteInput(result)
	f.noteUnbound(result)
	result.Note("The plans of these stacks stopped early, so the baseline lacks any rule that they did not reach:",
		f.labels((*stack).isIncomplete))
	return violations, result
}

// patternsFor returns the patterns of one stack's items, sorted, and adds to the result the rules that get
// none. It also reports whether any item at all would put off the failure of a warning with an unknown code.
func (p Dated) patternsFor(result *findings.Result, s *stack, end time.Time, only RuleFilter) ([]string, bool) {
	var patterns []string
	delays, isBarred := false, p.barredPatterns(s)
	for r := range s.notFalse {
		c, pattern := p.caseOf(s, r), policy.PatternFor(r.code)
		// Nothing that fails passes again later, so the baseline's last instant shows all that fails before its end.
		then := c.On(end.Add(-time.Nanosecond))
		fails, failsByItself := then.Outcome == policy.Failed, r.own.Outcome == policy.Failed
		hasItemToday := c.Item(policy.PolicyWaiver).InForce(p.On) || c.Item(policy.PolicyBaseline).InForce(p.On)
		leaveOut := func(terms findings.Terms) {
			if failsByItself && !r.own.Waivable {
				terms = terms.With("The policy cannot waive it. Only its stack's own settings can.")
			}
			result.Add(findings.LeftOut, s.about(r, policy.Failed), terms)
		}
		delays = delays || r.isUnnamedWarning() && fails && !failsByItself
		switch {
		case !only.mayPick(r.rule()):
		case r.outcome == policy.Failed && !failsByItself && pattern != "" && !hasItem(c):
			leaveOut(failedAlready.With("To include it, record its stack with no --policy and no VALIDATION_POLICY."))
		case r.outcome == policy.Failed:
			leaveOut(failedAlready)
		case !fails && then.Enforce != nil:
			result.Add(findings.MayFail, s.about(r, then.Outcome), p.termsOf(then.Enforce).In("May be enforced"))
		case !fails:
		case hasItemToday && !c.Fails(p.On):
			result.Add(findings.HasItem, s.about(r, policy.Failed), p.termsFor(c.Sparing(p.On)[0], s, r))
		case then.Named != nil:
			leaveOut(p.termsFor(then.Named, s, r))
		case failsByItself:
			leaveOut(inState("It would fail with no policy too"))
		case pattern == "":
			leaveOut(inState("Its code is missing or unknown"))
		case isBarred(pattern):
			leaveOut(inState("Its item would also cover a rule that fails or has a waiver"))
		default:
			patterns = append(patterns, pattern)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(patterns))), delays
}

var failedAlready = inState("It fails in the report already")

func hasItem(c *policy.Case) bool {
	return c.Item(policy.PolicyWaiver) != nil || c.Item(policy.PolicyBaseline) != nil
}

// barredPatterns returns a test for the patterns that would cover a rule that fails in the
// report, or that has a waiver or a baseline. An item must neither excuse the one nor extend the other.
func (p Dated) barredPatterns(s *stack) func(pattern string) bool {
	barred, all := map[string]bool{}, false
	for r := range s.notFalse {
		if r.outcome == policy.Failed || hasItem(p.caseOf(s, r)) {
			pattern := policy.PatternFor(r.code)
			name, _, _ := rule.SplitCode(pattern)
			barred[pattern], barred[name] = true, true
		}
		all = all || r.outcome == policy.Failed && r.isUnnamedWarning()
	}
	return func(pattern string) bool { return all || barred[pattern] }
}

// isUnnamedWarning reports whether any item of the stack may match the rule, and so puts its failure off until apply.
func (r judged) isUnnamedWarning() bool {
	return r.codeIsUnknown && !r.isError
}
