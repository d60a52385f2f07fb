package command

import (
	"flag"
	"fmt"
	"io"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

// flags reads the flags of one command, and words what is wrong with them.
type flags struct {
	set *flag.FlagSet
	// problem is about a flag's value. It is kept here because the flag package would add words of its own.
	problem error
}

func newFlags() *flags {
	f := &flags{set: flag.NewFlagSet("", flag.ContinueOnError)}
	f.set.SetOutput(io.Discard)
	return f
}

// define takes a function whose problem completes a sentence that starts with the flag.
func (f *flags) define(name string, take func(value string) (problem string)) {
	f.set.Func(name, "", func(value string) error {
		if problem := take(strings.TrimSpace(value)); problem != "" {
			f.problem = fmt.Errorf("--%s %s", name, problem)
		}
		return nil
	})
}

func (f *flags) text(name string, into *string) {
	f.define(name, func(value string) string {
		*into = value
		return ""
	})
}

func (f *flags) date(name string, into *time.Time) {
	f.define(name, func(value string) (problem string) {
		*into, problem = check.ParseDate(value)
		return problem
	})
}

func (f *flags) format(into *findings.Format) {
	*into = findings.WriteText
	f.define("format", func(value string) string {
		if *into = findings.Formats[strings.ToLower(value)]; *into == nil {
			return fmt.Sprintf("is %q, and must be text, markdown or json", value)
		}
		return ""
	})
}

// parse returns the reports, which may stand between the flags.
func (f *flags) parse(args []string) (reports []string, err error) {
	// The flag package stops at the first report, so it is given the rest again.
	for len(args) > 0 {
		if err := f.set.Parse(args); err != nil {
			return nil, fmt.Errorf("%w. See --help", err)
		}
		if args = f.set.Args(); len(args) > 0 {
			reports, args = append(reports, args[0]), args[1:]
		}
	}
	return reports, f.problem
}

func lacksReport(command string) error {
	return fmt.Errorf("%s needs a report. Name the file that VALIDATION_REPORT wrote, or - for standard input", command)
}

func lacksPolicy(command string) error {
	return fmt.Errorf("%s needs a policy. Give --policy, or set VALIDATION_POLICY", command)
}
