package fleet

import (
	"fmt"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

// Compare finds the rules whose outcome the policy would change: from that under the base if it is given, and else from that
// in the reports. It also reports whether the runs prove that no stack starts to fail. The fleet must pass CanBeJudgedAgain.
func (f *Fleet) Compare(p, base Dated) (result *findings.Result, isSafe bool) {
	result = findings.NewResult(
		findings.WouldFail, findings.Weaker, findings.Broad, findings.Narrowed, findings.WouldPass, findings.Unproven,
		findings.Unmatched, findings.NoStack, findings.MayFail, findings.Incomplete,
	)
	mayFailIn := func(*stack) bool { return true }
	if base.IsGiven {
		c := newChange(p, base)
		result.Summary, mayFailIn = review(f, c, result), c.mayFailIn
	}
	var unproven []string
	for _, s := range f.stacks {
		isStopped := false
		for r := range s.firing {
			failed := r.outcome == policy.Failed
			if base.IsGiven {
				failed = r.hasFired() && base.caseOf(s, r).Fails(p.On)
				p.addLostWaiver(result, base, s, r)
			}
			p.compare(result, s, r, failed)
			isStopped = isStopped || failed && s.kind() == stopped
		}
		// A stack that a rule stops already cannot start to fail.
		if s.isIncomplete() && !isStopped && mayFailIn(s) {
			unproven = append(unproven, s.label())
		}
	}
	f.addIncomplete(result)
	result.Sort()
	f.noteInput(result)
	f.noteUnbound(result)
	result.Note("Record these stacks again. Their plans did not run to the end, and the policy may fail rules there:", unproven)
	result.Summary += fmt.Sprintf("In %s, %s would start to fail and %d would start to pass.", text.Count(len(f.stacks), "stack"),
		text.Count(len(result.Of(findings.WouldFail)), "rule"), len(result.Of(findings.WouldPass)))
	if f.stacks == nil {
		result.Summary += "\nThe reports have no stack, so they prove nothing."
	} else if unproven != nil {
		result.Summary += "\nThe reports prove nothing for " + text.Count(len(unproven), "stack") + ", because of a plan that died."
	}
	result.Summary += f.Age()
	return result, f.stacks != nil && unproven == nil && result.Of(findings.WouldFail) == nil
}

// caseOf takes a rule that is true or unknown, and the stack's own settings as they were on the day of its plan.
func (p Dated) caseOf(s *stack, r judged) *policy.Case { return p.Match(s.name, r.rule()).Given(r.own) }

func (p Dated) compare(result *findings.Result, s *stack, r judged, failed bool) {
	verdict := p.caseOf(s, r).On(p.On)
	found, named, fails := s.about(r, verdict.Outcome), verdict.Named, verdict.Outcome == policy.Failed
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

// addLostWaiver is for an unknown error that only a waiver of the base would let pass. compare lists it if the policy enforces it.
func (p Dated) addLostWaiver(result *findings.Result, base Dated, s *stack, r judged) {
	if r.hasFired() {
		return
	}
	before, after := base.Match(s.name, r.rule()), p.Match(s.name, r.rule())
	if !before.Fails(p.On) && after.Fails(p.On) && after.On(p.On).Enforce == nil {
		result.Add(findings.MayFail, s.about(r, policy.Pending), inState("No longer waived"))
	}
}
