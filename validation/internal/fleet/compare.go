package fleet

import (
	"fmt"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

// Compare finds the rules whose outcome the policy would change and, if the base is given, all that
// the policy lets through and the base does not. The fleet must pass CanBeJudgedAgain.
func (f *Fleet) Compare(p, base Dated) *findings.Result {
	result := findings.NewResult(
		findings.WouldFail, findings.Weaker, findings.WouldPass, findings.Unproven, findings.Unmatched, findings.NoStack,
		findings.MayFail, findings.Incomplete,
	)
	var weakening string
	if base.IsGiven {
		weakening = newReview(p, base, result).of(f)
	}
	for _, s := range f.stacks {
		for r := range s.firing {
			p.compare(result, s, r)
		}
	}
	f.addIncomplete(result)
	result.Sort()
	f.noteGapsInForecast(result, func(s *stack) bool { return s.kind() == plain && s.ruleFailed })
	f.notePlainRuns(result, func(*stack) bool { return false })
	result.Summary = weakening + fmt.Sprintf("In %s, %s would start to fail and %d would start to pass.", text.Count(len(f.stacks), "stack"),
		text.Count(len(result.Of(findings.WouldFail)), "rule"), len(result.Of(findings.WouldPass)))
	if f.AllRunsDied() {
		result.Summary += "\nEvery recorded plan failed with no rule to blame, so that proves nothing."
	}
	return result
}

// caseOf takes a rule that is true or unknown, and the stack's own settings as they were on the day of its plan.
func (p Dated) caseOf(s *stack, r judged) *policy.Case { return p.Match(s.name, r.rule()).Given(r.own) }

func (p Dated) compare(result *findings.Result, s *stack, r judged) {
	verdict := p.caseOf(s, r).On(p.On)
	found, named := s.about(r, verdict.Outcome), verdict.Named
	failed, fails := r.outcome == policy.Failed, verdict.Outcome == policy.Failed
	if !fails && verdict.Enforce != nil {
		result.Add(findings.MayFail, found, p.termsOf(verdict.Enforce).In("May be enforced"))
	}
	switch {
	case fails == failed:
	case fails && named != nil:
		result.Add(findings.WouldFail, found, p.termsFor(named, s, r))
	case fails && verdict.Enforce != nil:
		result.Add(findings.WouldFail, found, p.termsOf(verdict.Enforce).In("Enforced"))
	case fails:
		result.Add(findings.WouldFail, found, inState("No longer waived"))
	case named.InForce(p.On):
		result.Add(findings.WouldPass, found, p.termsFor(named, s, r))
	default:
		result.Add(findings.WouldPass, found, inState("No longer enforced"))
	}
}
