package command

import (
	"errors"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/module"
)

type rulesOptions struct {
	format  findings.RuleFormat
	module  string
	reports []string
}

func parseRulesOptions(args []string) (o rulesOptions, err error) {
	f := newFlags()
	defineFormat(f, findings.RuleFormats, &o.format)
	paths, err := f.parse(args)
	switch {
	case err != nil:
		return o, err
	case len(paths) == 0:
		return o, errors.New("rules needs a module. Name its folder, such as . for this one")
	case paths[0] == "":
		return o, errors.New("the module's folder " + isBlank)
	}
	o.module, o.reports = paths[0], paths[1:]
	return o, nil
}

func runRules(p process, args []string) (int, error) {
	o, err := parseRulesOptions(args)
	if err != nil {
		return notDone, err
	}
	m, err := module.Read(o.module)
	if err != nil {
		return notDone, err
	}
	var coverage module.Coverage
	if len(o.reports) > 0 {
		coverage = module.Coverage{}
	}
	if err := p.eachReport(o.reports, coverage.Read); err != nil {
		return notDone, err
	}
	list := m.Findings(coverage)
	o.format(p.stdout, p.stderr, list)
	return statusFor(list.HasProblems()), nil
}
