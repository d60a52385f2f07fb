package command

import (
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policyfile"
)

type auditOptions struct {
	// policy may be blank.
	policy  string
	on      time.Time
	stacks  fleet.StackFilter
	format  findings.Format
	reports []string
}

func (p process) auditOptions(args []string) (o auditOptions, err error) {
	o.policy, o.on = p.policy, p.now
	f := newFlags()
	f.text("policy", &o.policy)
	f.date("on", &o.on)
	f.stacks(&o.stacks)
	defineFormat(f, findings.Formats, &o.format)
	if o.reports, err = f.parse(args); err == nil && o.reports == nil {
		err = lacksReport("audit")
	}
	return o, err
}

func runAudit(p process, args []string) (int, error) {
	o, err := p.auditOptions(args)
	if err != nil {
		return notDone, err
	}
	var loaded policyfile.Loaded
	if o.policy != "" {
		if loaded, err = p.loadPolicy(o.policy); err != nil {
			return notDone, err
		}
	}
	stacks, err := p.readReports(o.reports)
	if err != nil {
		return notDone, err
	}
	result, err := stacks.Audit(fleet.Dated{Policy: loaded.Policy, On: o.on, IsGiven: o.policy != ""}, o.stacks)
	if err != nil {
		return notDone, err
	}
	p.show(result, loaded, o.format)
	return allIsWell, nil
}
