// Package command holds the commands of the provider's binary, with which a central team
// sees what a policy does. They judge with internal/check, as a plan does. The provider
// never imports this package.
//
// input.go reads the policy and the reports. check.go, baseline.go and audit.go each turn
// those into findings, which finding.go hands to one of the formats.
package command

import (
	"bufio"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/policyfile"
)

//go:embed help.txt
var help string

// These are the exit statuses.
const (
	allIsWell = iota
	needsAttention
	notDone
)

// job is one run of a command.
type job struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	// These come from the arguments.
	policyPath, reason, output string
	on, expires                time.Time
	format                     format
	reports                    []string

	policy policyfile.Policy
	stacks map[stackID]*stack
}

var commands = map[string]struct {
	run   func(*job) (status int, err error)
	flags []string
}{
	"check":    {runCheck, []string{"policy", "on", "format"}},
	"baseline": {runBaseline, []string{"policy", "reason", "expires", "output"}},
	"audit":    {runAudit, []string{"policy", "on", "format"}},
}

// Run takes the binary's arguments, without its name, and returns its exit status.
func Run(args []string) int {
	return run(args, os.Getenv("VALIDATION_POLICY"), time.Now(), os.Stdin, os.Stdout, os.Stderr)
}

func run(args []string, policy string, now time.Time, stdin io.Reader, stdout, stderr io.Writer) int {
	// The remarks come last, where a long list cannot scroll them away.
	results, remarks := bufio.NewWriter(stdout), new(strings.Builder)
	j := &job{stdin: stdin, stdout: results, stderr: remarks, stacks: map[stackID]*stack{}}
	j.policyPath, j.on, j.format = strings.TrimSpace(policy), now, writeText
	status, err := j.dispatch(args)
	if errors.Is(err, flag.ErrHelp) {
		status = allIsWell
		_, err = results.WriteString(help)
	}
	if err = errors.Join(err, results.Flush()); err != nil {
		status = notDone
		say(remarks, "Error: %s.", harmless(strings.TrimSuffix(err.Error(), ".")))
	}
	_, _ = io.WriteString(stderr, remarks.String()) // There is nowhere left to tell of a failure.
	return status
}

func (j *job) dispatch(args []string) (int, error) {
	if len(args) == 0 || args[0] == "-h" || strings.TrimLeft(args[0], "-") == "help" {
		return notDone, flag.ErrHelp
	}
	command, found := commands[args[0]]
	if !found {
		return notDone, fmt.Errorf("%q is no command. Start with check, baseline or audit, or see --help", args[0])
	}
	if err := j.parse(command.flags, args[1:]); err != nil {
		return notDone, err
	}
	switch {
	case j.reports == nil && args[0] != "check":
		return notDone, fmt.Errorf("%s needs a report. Name the file that VALIDATION_REPORT wrote, or - for standard input", args[0])
	case j.policyPath == "" && args[0] != "audit":
		return notDone, fmt.Errorf("%s needs a policy. Give --policy, or set VALIDATION_POLICY", args[0])
	default:
		return command.run(j)
	}
}

func (j *job) parse(names, args []string) (err error) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for _, name := range names {
		flags.String(name, "", "")
	}
	// The flag package stops at the first report, so it is given the rest again.
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return fmt.Errorf("%w. See --help", err)
		}
		if args = flags.Args(); len(args) > 0 {
			j.reports, args = append(j.reports, args[0]), args[1:]
		}
	}
	flags.Visit(func(f *flag.Flag) {
		if problem := j.set(f.Name, strings.TrimSpace(f.Value.String())); problem != "" {
			err = fmt.Errorf("--%s %s", f.Name, problem)
		}
	})
	return err
}

func (j *job) set(name, value string) (problem string) {
	switch name {
	case "policy":
		j.policyPath = value
	case "reason":
		j.reason = value
	case "output":
		j.output = value
	case "on":
		j.on, problem = check.ParseDate(value)
	case "expires":
		j.expires, problem = check.ParseDate(value)
	case "format":
		if j.format = formats[strings.ToLower(value)]; j.format == nil {
			problem = fmt.Sprintf("is %q, and must be text, markdown or json", value)
		}
	}
	return problem
}

// say writes a line. A failure to write shows when the buffer is flushed.
func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }
