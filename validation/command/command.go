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

var commands = map[string]func(*job) (status int, err error){"check": runCheck, "baseline": runBaseline, "audit": runAudit}

// Run takes the binary's arguments, without its name, and returns its exit status.
func Run(args []string) int {
	return run(args, os.Getenv("VALIDATION_POLICY"), time.Now(), os.Stdin, os.Stdout, os.Stderr)
}

func run(args []string, policy string, now time.Time, stdin io.Reader, stdout, stderr io.Writer) int {
	// The remarks come last, where a long list cannot scroll them away.
	results, remarks := bufio.NewWriter(stdout), new(strings.Builder)
	j := &job{stdin: stdin, stdout: results, stderr: remarks, policyPath: policy, on: now, format: writeText, stacks: map[stackID]*stack{}}
	status, err := j.dispatch(args)
	if errors.Is(err, flag.ErrHelp) {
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
	if len(args) == 0 || args[0] == "help" || args[0] == "-h" || strings.TrimLeft(args[0], "-") == "help" {
		return allIsWell, flag.ErrHelp
	}
	command, found := commands[args[0]]
	if !found {
		return notDone, fmt.Errorf("%q is no command. Start with check, baseline or audit, or see --help", args[0])
	}
	// The flag package stops at the first report, so it is given the rest again.
	flags := j.flags(args[0])
	for rest := args[1:]; len(rest) > 0; rest = flags.Args()[min(1, flags.NArg()):] {
		if err := flags.Parse(rest); err != nil {
			return allIsWell, fmt.Errorf("%w. See --help", err)
		}
		j.reports = append(j.reports, flags.Args()[:min(1, flags.NArg())]...)
	}
	if j.reports == nil && args[0] != "check" {
		return notDone, fmt.Errorf("%s needs a report. Name the file that VALIDATION_REPORT wrote, or - for standard input", args[0])
	}
	if j.policyPath = strings.TrimSpace(j.policyPath); j.policyPath == "" && args[0] != "audit" {
		return notDone, fmt.Errorf("%s needs a policy. Give --policy, or set VALIDATION_POLICY", args[0])
	}
	return command(j)
}

func (j *job) flags(command string) *flag.FlagSet {
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&j.policyPath, "policy", j.policyPath, "")
	date := func(name string, instant *time.Time) {
		flags.Func(name, "", func(text string) error {
			var problem string
			if *instant, problem = check.ParseDate(text); problem != "" {
				return errors.New("it " + strings.TrimSuffix(problem, "."))
			}
			return nil
		})
	}
	if command == "baseline" {
		flags.StringVar(&j.reason, "reason", "", "")
		flags.StringVar(&j.output, "output", "", "")
		date("expires", &j.expires)
		return flags
	}
	date("on", &j.on)
	flags.Func("format", "", func(name string) error {
		if j.format = formats[strings.ToLower(strings.TrimSpace(name))]; j.format == nil {
			return errors.New("it must be text, markdown or json")
		}
		return nil
	})
	return flags
}

// say writes a line. A failure to write shows when the buffer is flushed.
func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }
