package command

import (
	"flag"
	"fmt"
	"io"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

const isBlank = "is blank, as after an unset shell variable"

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

// defineRepeatable takes a function whose problem completes a sentence that starts with the flag.
func (f *flags) defineRepeatable(name string, take func(value string) (problem string)) {
	f.set.Func(name, "", func(value string) error {
		if problem := take(strings.TrimSpace(value)); problem != "" && f.problem == nil {
			f.problem = fmt.Errorf("--%s %s", name, problem)
		}
		return nil
	})
}

// define refuses a second value, where the flag package would drop the first in silence.
func (f *flags) define(name string, take func(value string) (problem string)) {
	given := false
	f.defineRepeatable(name, func(value string) string {
		if given {
			return "is given twice, and takes one value"
		}
		given = true
		return take(value)
	})
}

func (f *flags) notBlank(name string, into *string) {
	f.define(name, func(value string) string {
		*into = value
		if text.IsBlank(value) {
			return isBlank
		}
		return ""
	})
}

func (f *flags) text(name string, into *string) {
	f.define(name, func(value string) string {
		*into = value
		return ""
	})
}

func (f *flags) toggle(name string, into *bool) { f.set.BoolVar(into, name, false, "") }

func (f *flags) date(name string, into *time.Time) {
	f.define(name, func(value string) (problem string) {
		*into, problem = policy.ParseDate(value)
		return problem
	})
}

func defineFormat[T findings.Format | findings.RuleFormat](f *flags, formats map[string]T, into *T) {
	*into = formats["text"]
	f.define("format", func(value string) string {
		*into = formats[strings.ToLower(value)]
		if *into == nil {
			return fmt.Sprintf("is %q, and must be text, markdown or json", value)
		}
		return ""
	})
}

func (f *flags) stacks(into *fleet.StackFilter) {
	f.defineRepeatable("stack", func(value string) string {
		name, problem := policy.ParseStackName(value)
		*into = append(*into, policy.ParseStack(name, true))
		if problem == "" && text.IsBlank(name) {
			return isBlank
		}
		return problem
	})
}

func (f *flags) rules(into *[]policy.Pattern) {
	f.defineRepeatable("rule", func(value string) string {
		pattern, problem := policy.ParseInclusion(text.Normal(value))
		*into = append(*into, pattern)
		return unbroken.Replace(problem)
	})
}

// parseStart reads the flags up to the first other argument or to --, and returns the rest.
func (f *flags) parseStart(args []string) (rest []string, err error) {
	if err := f.set.Parse(args); err != nil {
		return nil, fmt.Errorf("%w. See --help", err)
	}
	return f.set.Args(), f.problem
}

// parse returns the reports, which may stand between the flags. All that follows -- is a report.
func (f *flags) parse(args []string) (reports []string, err error) {
	for len(args) > 0 {
		if args[0] == "--" {
			return append(reports, args[1:]...), nil
		}
		// The flag package gets one flag at a time, since it would not tell that it has passed a --.
		length := 1
		if f.takesValue(args[0]) {
			length = min(2, len(args))
		}
		rest, err := f.parseStart(args[:length])
		if err != nil {
			return nil, err
		}
		reports = append(reports, rest...)
		args = args[length:]
	}
	return reports, nil
}

// takesValue reports whether an argument is a flag whose value is the next argument. Only a switch has a default.
func (f *flags) takesValue(arg string) bool {
	defined := f.set.Lookup(strings.TrimLeft(arg, "-"))
	return strings.HasPrefix(arg, "-") && defined != nil && defined.DefValue == ""
}

func lacksReport(command string) error {
	return fmt.Errorf(
		"%s needs a report. Name a file that record or VALIDATION_REPORT wrote, or - for standard input", command)
}

func lacksPolicy(command string) error {
	return fmt.Errorf("%s needs a policy. Give --policy, or set VALIDATION_POLICY", command)
}
