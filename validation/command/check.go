package command

import (
	"errors"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policyfile"
)

type checkOptions struct {
	policy  string
	on      time.Time
	format  findings.Format
	reports []string
}

func (p process) checkOptions(args []string) (o checkOptions, err error) {
	o.policy, o.on = p.policy, p.now
	f := newFlags()
	f.text("policy", &o.policy)
	f.date("on", &o.on)
	f.format(&o.format)
	if o.reports, err = f.parse(args); err == nil && o.policy == "" {
		err = lacksPolicy("check")
	}
	return o, err
}

func runCheck(p process, args []string) (int, error) {
	o, err := p.checkOptions(args)
	if err != nil {
		return notDone, err
	}
	policy, err := p.loadPolicy(o.policy)
	faulty := errors.Is(err, errFaults)
	if err != nil && !faulty {
		return notDone, err
	}
	stacks, err := p.readReportsToJudge(o.reports)
	if err != nil {
		return notDone, err
	}
	result := findings.NewResult()
	switch {
	case faulty:
		result.Summary = "The policy has " + findings.Count(len(policy.At(policyfile.Fault)), "fault") + ", so every plan under it would fail."
	case o.reports == nil:
		result.Summary = "The policy has 0 faults and " + findings.Count(len(policy.Problems), "doubt") + ". Name a report to see what it would change."
	default:
		result = stacks.Compare(fleet.Policy{File: policy.File, On: o.on})
	}
	result.Note("These are no part of the policy, because of their names:", policy.PassedOver)
	p.show(result, policy, o.format)
	breaks := faulty || len(policy.At(policyfile.Weakness)) > 0 || result.Of(findings.WouldFail) != nil
	return statusFor(breaks || stacks.AllRunsDied()), nil
}
