package command

import (
	"errors"
	"fmt"
	"slices"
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
	defineFormat(f, findings.Formats, &o.format)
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
	base, err := o.loadBase()
	if err != nil {
		return notDone, err
	}
	stacks, err := p.readForCheck(o)
	if err != nil {
		return notDone, err
	}
	// A base with a fault counts as none, since the change may be the one that mends it.
	before := fleet.Dated{Policy: base.Policy, On: o.on, IsGiven: o.base != "" && len(base.At(policyfile.Fault)) == 0}
	result, isSafe := findings.NewResult(), !faulty
	switch {
	case faulty:
		result.Summary = "The policy has " + text.Count(len(loaded.At(policyfile.Fault)), "fault") + ", so every plan under it would fail."
	case o.reports == nil:
		doubts := text.Count(len(loaded.Problems), "doubt")
		result.Summary = "The policy has 0 faults and " + doubts + ". Name a report to see what it would change."
	default:
		result, isSafe = stacks.Compare(fleet.Dated{Policy: loaded.Policy, On: o.on, IsGiven: true}, before)
	}
	var baseFaults []string
	for _, fault := range base.At(policyfile.Fault) {
		baseFaults = append(baseFaults, fault.Where())
	}
	result.Note("The policy was not compared with the base, so read the change itself. The base has faults at:", baseFaults)
	result.Note("These are no part of the policy, because of their names:", loaded.PassedOver)
	p.show(result, loaded, o.format)
	if !before.IsGiven {
		base = policyfile.Loaded{}
	}
	return statusFor(!isSafe || hasNewDoubtAboutEnforce(loaded, base)), nil
}

func (o checkOptions) loadBase() (base policyfile.Loaded, err error) {
	if o.base == "" {
		return base, nil
	}
	if base, err = policyfile.Load(o.base); err != nil {
		err = fmt.Errorf("cannot read the base: %w", err)
	}
	return base, err
}

// hasNewDoubtAboutEnforce passes over a doubt that the base has too, which is no part of the change.
func hasNewDoubtAboutEnforce(loaded, base policyfile.Loaded) bool {
	old := map[string]bool{}
	for _, doubt := range base.At(policyfile.EnforceDoubt) {
		old[doubt.Text] = true
	}
	return slices.ContainsFunc(loaded.At(policyfile.EnforceDoubt), func(doubt policyfile.Problem) bool { return !old[doubt.Text] })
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
