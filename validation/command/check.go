package command

import (
	"errors"
	"fmt"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/text"
)

type checkOptions struct {
	// base may be blank.
	policy, base string
	on           time.Time
	format       findings.Format
	reports      []string
}

func (p process) checkOptions(args []string) (o checkOptions, err error) {
	o.policy, o.on = p.policy, p.now
	f := newFlags()
	f.text("policy", &o.policy)
	f.notBlank("base", &o.base)
	f.date("on", &o.on)
	f.format(&o.format)
	switch o.reports, err = f.parse(args); {
	case err != nil:
	case o.policy == "":
		err = lacksPolicy("check")
	case o.base != "" && o.reports == nil:
		err = lacksReport("--base")
	}
	return o, err
}

func runCheck(p process, args []string) (int, error) {
	o, err := p.checkOptions(args)
	if err != nil {
		return notDone, err
	}
	loaded, err := p.loadPolicy(o.policy)
	faulty := errors.Is(err, errFaults)
	if err != nil && !faulty {
		return notDone, err
	}
	base, baseFaults, err := o.loadBase()
	if err != nil {
		return notDone, err
	}
	stacks, err := p.readForCheck(o)
	if err != nil {
		return notDone, err
	}
	result := findings.NewResult()
	switch {
	case faulty:
		result.Summary = "The policy has " + text.Count(len(loaded.At(policyfile.Fault)), "fault") + ", so every plan under it would fail."
	case o.reports == nil:
		doubts := text.Count(len(loaded.Problems), "doubt")
		result.Summary = "The policy has 0 faults and " + doubts + ". Name a report to see what it would change."
	default:
		result = stacks.Compare(fleet.Dated{Policy: loaded.Policy, On: o.on, IsGiven: true}, base)
	}
	result.Note("The policy was not compared with the base, so read the change itself. The base has faults at:", baseFaults)
	result.Note("These are no part of the policy, because of their names:", loaded.PassedOver)
	p.show(result, loaded, o.format)
	breaks := faulty || len(loaded.At(policyfile.EnforceDoubt)) > 0 || result.Of(findings.WouldFail) != nil
	return statusFor(breaks || stacks.AllRunsDied()), nil
}

// loadBase takes a base with faults for none, since the change may be the one that mends them. It returns their places.
func (o checkOptions) loadBase() (base fleet.Dated, faults []string, err error) {
	if o.base == "" {
		return base, nil, nil
	}
	loaded, err := policyfile.Load(o.base)
	if err != nil {
		return base, nil, fmt.Errorf("cannot read the base: %w", err)
	}
	for _, fault := range loaded.At(policyfile.Fault) {
		faults = append(faults, fault.Where())
	}
	return fleet.Dated{Policy: loaded.Policy, On: o.on, IsGiven: faults == nil}, faults, nil
}

func (p process) readForCheck(o checkOptions) (*fleet.Fleet, error) {
	stacks, err := p.readReports(o.reports)
	if err != nil {
		return nil, err
	}
	if short := stacks.Short(); o.base != "" && short != nil {
		return nil, fmt.Errorf("--base needs the full report, which also has the rules that are false. "+
			"Plan %s again, with record or with VALIDATION_REPORT_ALL=true", short[0])
	}
	return stacks, stacks.CanBeJudgedAgain()
}
