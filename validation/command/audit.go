package command

import (
	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
)

func runAudit(p process, args []string) (int, error) {
	var only fleet.StackFilter
	in := p.newInput()
	in.date("on", &in.on)
	in.stacks(&only)
	defineFormat(in.flags, findings.Formats, &in.format)
	if err := in.parseFor("audit", args); err != nil {
		return notDone, err
	}
	if err := in.read(); err != nil {
		return notDone, err
	}
	result, err := in.fleet.Audit(in.dated(), only)
	if err != nil {
		return notDone, err
	}
	in.show(result)
	return allIsWell, nil
}
