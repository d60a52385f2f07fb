package command

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/module"
	"terraform-provider-validation/validation/internal/report"
)

type rulesOptions struct {
	format  findings.RuleFormat
	module  string
	reports []string
}

func parseRulesOptions(args []string) (o rulesOptions, err error) {
	o.format = findings.RuleFormats["text"]
	f := newFlags()
	f.define("format", func(value string) string {
		if o.format = findings.RuleFormats[strings.ToLower(value)]; o.format == nil {
			return fmt.Sprintf("is %q, and must be text, markdown or json", value)
		}
		return ""
	})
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
	var fired module.Fired
	if len(o.reports) > 0 {
		fired = module.Fired{}
	}
	for _, name := range o.reports {
		if err := p.addFired(fired, name); err != nil {
			return notDone, err
		}
	}
	list := findings.NewRuleList(m, fired)
	o.format(p.stdout, p.stderr, list)
	findings.WriteNotes(p.stderr, list.Notes())
	return statusFor(list.NeedsAttention()), nil
}

func (p process) addFired(fired module.Fired, name string) error {
	take := func(_ int, line report.Line) { fired.Add(line) }
	if name == "-" {
		return report.Read("standard input", p.stdin, take)
	}
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("cannot read a report: %w", err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	return report.Read(name, file, take)
}
