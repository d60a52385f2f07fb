package command

import (
	"errors"
	"fmt"
	"slices"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/text"
)

type check struct {
	*input
	basePath string
	base     policyfile.Loaded
}

func runCheck(p process, args []string) (int, error) {
	c := check{input: p.newInput()}
	if err := c.readAll(args); err != nil {
		return notDone, err
	}
	// The reports stand in for a base that has a fault, since the change may be the one that mends it.
	base := fleet.Dated{Policy: c.base.Policy, On: c.on, IsGiven: c.basePath != ""}
	var baseFaults []string
	for _, fault := range c.base.At(policyfile.Fault) {
		baseFaults = append(baseFaults, fault.Where())
		c.base, base = policyfile.Loaded{}, fleet.Dated{HasFaults: true}
	}
	faults := len(c.loaded.At(policyfile.Fault))
	result, isSafe := findings.NewResult(), faults == 0
	switch {
	case faults > 0:
		result.Summary = "The policy has " + text.Count(faults, "fault") + ", so every plan under it would fail."
	case c.reports == nil:
		doubts := text.Count(len(c.loaded.Problems), "doubt")
		result.Summary = "The policy has 0 faults and " + doubts + ". Name a report to see what it would change."
	default:
		result, isSafe = c.fleet.Compare(c.dated(), base)
	}
	result.Note("Read the change itself, since it may loosen the policy. The --base cannot be used:", baseFaults)
	result.Note("These are no part of the policy, because of their names:", c.loaded.PassedOver)
	c.show(result)
	return statusFor(!isSafe || c.hasNewDoubtAboutEnforce()), nil
}

func (c *check) readAll(args []string) (err error) {
	c.notBlank("base", &c.basePath)
	c.date("on", &c.on)
	defineFormat(c.flags, findings.Formats, &c.format)
	switch c.reports, err = c.parse(args); {
	case err != nil:
		return err
	case c.policy == "":
		return lacksPolicy("check")
	case c.basePath != "" && c.reports == nil:
		return lacksReport("--base")
	}
	if err := c.loadPolicy(); err != nil && !errors.Is(err, errFaults) {
		return err
	}
	if c.basePath != "" {
		if c.base, err = policyfile.Load(c.basePath); err != nil {
			return fmt.Errorf("cannot read the base: %w", err)
		}
	}
	if err := c.readReports(); err != nil {
		return err
	}
	if short := c.fleet.Short(); c.basePath != "" && short != nil {
		return fmt.Errorf("--base needs the full report, which also has the rules that are false. "+
			"Plan %s again, with record or with VALIDATION_REPORT_ALL=true", short[0])
	}
	return c.fleet.CanBeJudgedAgain()
}

// hasNewDoubtAboutEnforce passes over a doubt that the base has too, which is no part of the change.
func (c *check) hasNewDoubtAboutEnforce() bool {
	old := map[string]bool{}
	for _, doubt := range c.base.At(policyfile.EnforceDoubt) {
		old[doubt.Text] = true
	}
	isNew := func(doubt policyfile.Problem) bool { return !old[doubt.Text] }
	return slices.ContainsFunc(c.loaded.At(policyfile.EnforceDoubt), isNew)
}
