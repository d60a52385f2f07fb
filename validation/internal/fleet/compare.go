package fleet

import (
	"fmt"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

// Compare finds the rules whose outcome the policy would change and, if the base is given, all that
// the policy lets through and the base does not. The fleet must pass CanBeJudgedAgain.
func (f *Fleet) Compare(p, base Policy) *findings.Result {
	result := findings.NewResult(
		findings.WouldFail, findings.Weaker, findings.WouldPass, findings.Unproven, findings.Unmatched, findings.NoStack,
		findings.MayFail, findings.Incomplete,
	)
	var weakening string
	if base.IsGiven {
		weakening = newReview(p, base, result).of(f)
	}
	for _, s := range f.stacks {
		for r := range s.toJudgeAgain {
			p.compare(result, s, r)
		}
	}
	f.addIncomplete(result)
	result.Sort()
	f.noteGapsInForecast(result, func(s *stack) bool { return s.began == nil && s.isIncomplete() })
	f.notePlainRuns(result, func(*stack) bool { return false })
	result.Summary = weakening + fmt.Sprintf("In %s, %s would start to fail and %d would start to pass.", findings.Count(len(f.stacks), "stack"),
		findings.Count(len(result.Of(findings.WouldFail)), "rule"), len(result.Of(findings.WouldPass)))
	if f.AllRunsDied() {
		result.Summary += "\nEvery recorded plan failed with no rule to blame, so that proves nothing."
	}
	return result
}

func (p Policy) foretell(s *stack, r rule, on time.Time) check.Forecast {
	return p.Foretell(s.name, r.core(), r.own, on)
}

func (p Policy) compare(result *findings.Result, s *stack, r rule) {
	forecast := p.foretell(s, r, p.On)
	found, named := s.about(r, forecast.Outcome), forecast.Named
	failed, fails := r.outcome == check.Failed, forecast.Outcome == check.Failed
	if !fails && forecast.Enforce != nil {
		result.Add(findings.MayFail, found, p.termsOf(forecast.Enforce).In("May be enforced"))
	}
	switch {
	case fails == failed:
	case fails && named != nil:
		result.Add(findings.WouldFail, found, p.termsFor(named, s, r))
	case fails && forecast.Enforce != nil:
		result.Add(findings.WouldFail, found, p.termsOf(forecast.Enforce).In("Enforced"))
	case fails:
		result.Add(findings.WouldFail, found, in("No longer waived"))
	case named.InForce(p.On):
		result.Add(findings.WouldPass, found, p.termsFor(named, s, r))
	default:
		result.Add(findings.WouldPass, found, in("No longer enforced"))
	}
}
