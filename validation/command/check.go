package command

import (
	"errors"
	"fmt"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/policyfile"
)

var (
	wouldFail = &topic{"fails", "Would fail", "Fix each violation, waive it in the policy, or delay its enforcement with the baseline command."}
	wouldPass = &topic{"passes", "Would pass", "These rules fail today. Make sure that each of them is meant to pass."}
	mayFail   = &topic{"unknown", "May fail at apply", "The plan does not know each rule's condition or code. Ask its stack's owner."}
)

func runCheck(j *job) (status int, err error) {
	err = j.loadPolicy()
	if j.policy.PassedOver != nil {
		writeNotes(j.stderr, []note{{"These are no part of the policy, because of their names:", j.policy.PassedOver}})
	}
	faulty := errors.Is(err, errFaults)
	if err != nil && !faulty {
		return notDone, err
	}
	r := newResult(wouldFail, wouldPass, mayFail)
	if err := j.readRules(func(rule reported) { j.compare(r, rule) }); err != nil {
		return notDone, err
	}
	r.sort()
	r.notes = j.noteOnFailedRuns()
	switch {
	case faulty:
		faults := count(len(j.policy.At(policyfile.Fault)), "fault")
		r = &result{summary: "The policy has " + faults + ", so every plan under it would fail."}
	case j.reports == nil:
		r.summary = "The policy has 0 faults and " + count(len(j.policy.Problems), "doubt") + ". Name a report to see what it would change."
	default:
		r.summary = fmt.Sprintf("In %s, %s would start to fail and %d would start to pass.",
			count(len(j.stacks), "stack"), count(len(r.findings[wouldFail]), "rule"), len(r.findings[wouldPass]))
	}
	j.show(r)
	if faulty || len(j.policy.At(policyfile.Weakness))+len(r.findings[wouldFail]) > 0 {
		return needsAttention, nil
	}
	return allIsWell, nil
}

func (j *job) foretell(r reported, on time.Time) check.Forecast {
	return j.policy.File.Foretell(r.stack, r.rule, r.own, on)
}

// compare adds what the policy would change for one rule.
func (j *job) compare(r *result, rule reported) {
	forecast := j.foretell(rule, j.on)
	f, named := aboutRule(rule.stack, rule.rule, forecast.Outcome), forecast.Named
	failed, fails := rule.outcome == check.Failed, forecast.Outcome == check.Failed
	if !fails && forecast.Enforce != nil {
		r.add(mayFail, f.by(forecast.Enforce).in("May be enforced"))
	}
	switch {
	case fails == failed:
	case fails && named != nil:
		r.add(wouldFail, f.by(named).in(stateOf(named.Kind, named.End(), j.on)))
	case fails && forecast.Enforce != nil:
		r.add(wouldFail, f.by(forecast.Enforce).in("Enforced"))
	case fails:
		r.add(wouldFail, f.in("No longer waived"))
	case named.InForce(j.on):
		r.add(wouldPass, f.by(named).in(stateOf(named.Kind, named.End(), j.on)))
	default:
		r.add(wouldPass, f.in("No longer enforced"))
	}
}
