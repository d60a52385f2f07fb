package fleet

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

// Violation holds the two patterns of a baseline's item. Each matches one name, and has no wildcard.
type Violation struct{ Rule, Stack string }

// Baseline lists the violations that would start to fail before a date, and finds those that
// a baseline cannot hold. The fleet must pass CanBeJudgedAgain.
func (f *Fleet) Baseline(p Dated, expires time.Time, only RuleFilter) (violations []Violation, result *findings.Result) {
	result = findings.NewResult(findings.LeftOut, findings.MayFail)
	byName := func(a, b *stack) int { return strings.Compare(a.name, b.name) }
	var covered, wide, delayed []string
	for _, s := range slices.SortedFunc(slices.Values(f.stacks), byName) {
		patterns, delays := p.patternsFor(result, s, expires, only)
		if patterns == nil {
			continue
		}
		for _, pattern := range patterns {
			violations = append(violations, Violation{pattern, policy.Literally(s.name)})
			if !strings.Contains(pattern, "@") {
				wide = append(wide, pattern+" in "+s.name)
			}
		}
		if covered = append(covered, s.name); delays {
			delayed = append(delayed, s.name)
		}
	}
	result.Sort()
	result.Summary = fmt.Sprintf("The baseline has %s for %s.", text.Count(len(violations), "item"), text.Count(len(covered), "stack"))
	result.Note("In "+text.Count(len(wide), "item")+" the code has no subject. "+
		"Such an item also covers every subject that the code gets later:", wide)
	result.Note("These stacks have a warning whose code is unknown at plan. An item may turn out to match it, "+
		"so the baseline also delays its failure from the plan to the apply:", delayed)
	f.noteInput(result)
	f.noteUnbound(result)
	result.Note("The plans of these stacks did not run to the end, so the baseline lacks any rule that they did not reach:", f.labels((*stack).isIncomplete))
	return violations, result
}

// patternsFor returns the patterns of one stack's items, sorted, and adds to the result the rules that get
// none. It also reports whether any item at all would put off the failure of a warning with an unknown code.
func (p Dated) patternsFor(result *findings.Result, s *stack, expires time.Time, only RuleFilter) (patterns []string, delays bool) {
	// Nothing that fails passes again later, so the baseline's last instant shows all that fails before its end.
	last := expires.Add(-time.Nanosecond)
	barred := p.barredPatterns(s)
	for r := range s.notFalse {
		c := p.caseOf(s, r)
		then, waiver, baseline := c.On(last), c.Item(policy.PolicyWaiver), c.Item(policy.PolicyBaseline)
		found, pattern := s.about(r, then.Outcome), policy.PatternFor(r.code)
		delays = delays || r.isUnnamedWarning() && then.Outcome == policy.Failed && r.own.Outcome != policy.Failed
		switch {
		case !only.mayPick(r.rule()):
		case r.outcome == policy.Failed:
			result.Add(findings.LeftOut, found, failedAlready(c, r))
		case then.Outcome != policy.Failed && then.Enforce != nil:
			result.Add(findings.MayFail, found, p.termsOf(then.Enforce).In("May be enforced"))
		case then.Outcome != policy.Failed:
		case !c.Fails(p.On) && (waiver.InForce(p.On) || baseline.InForce(p.On)):
		case then.Named != nil:
			result.Add(findings.LeftOut, found, p.termsFor(then.Named, s, r))
		case r.own.Outcome == policy.Failed:
			result.Add(findings.LeftOut, found, inState("It would fail with no policy too"))
		case pattern == "":
			result.Add(findings.LeftOut, found, inState("Its code is missing or unknown"))
		case barred(pattern):
			result.Add(findings.LeftOut, found, inState("Its item would also cover a rule that fails or has a waiver"))
		default:
			patterns = append(patterns, pattern)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(patterns))), delays
}

// failedAlready takes a rule that failed in the report. A baseline must not excuse what its stack was refused.
func failedAlready(c *policy.Case, r judged) findings.Terms {
	terms := inState("It fails in the report already")
	if r.own.Outcome != policy.Failed && !hasItem(c) && r.code != "" {
		return terms.With("To include it, record its stack with no --policy and no VALIDATION_POLICY.")
	}
	return terms
}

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
