package command

import (
	"errors"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/module"
)

func runRules(p process, args []string) (int, error) {
	var format findings.RuleFormat
	f := newFlags()
	defineFormat(f, findings.RuleFormats, &format)
	paths, err := f.parse(args)
	switch {
	case err != nil:
		return notDone, err
	case len(paths) == 0:
		return notDone, errors.New("rules needs a module. Name its folder, such as . for this one")
	case paths[0] == "":
		return notDone, errors.New("the module's folder " + isBlank)
	}
	m, err := module.Read(paths[0])
	if err != nil {
		return notDone, err
	}
	var coverage module.Coverage
	if reports := paths[1:]; len(reports) > 0 {
		coverage = module.Coverage{}
		if err := p.eachReport(reports, coverage.Read); err != nil {
			return notDone, err
		}
	}
	list := m.Findings(coverage)
	format(p.stdout, p.stderr, list)
	return statusFor(list.HasProblems()), nil
}
