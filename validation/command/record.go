package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"terraform-provider-validation/validation/internal/paths"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/report"
)

// notRecorded is the status for record's own failures. A 2 would mean success under -detailed-exitcode.
const notRecorded = 1

type recordOptions struct {
	policy, stack, report string
	line                  []string
	plan                  planFlags
}

func parseRecordOptions(args []string) (o recordOptions, err error) {
	f := newFlags()
	f.notBlank("policy", &o.policy)
	f.notBlank("stack", &o.stack)
	f.notBlank("report", &o.report)
	o.line, err = f.parseStart(args)
	switch {
	case err != nil:
	case len(o.line) == 0:
		err = errors.New("record needs a command to run, as in record --report report.jsonl -- terraform plan")
	case o.report == "":
		err = errors.New("record needs --report before the command. It names the file to which the plan's lines are added")
	case o.report == "-":
		err = errors.New("--report must be a file, because standard output belongs to the plan")
	default:
		o.plan, err = readPlanFlags(o.line[1:])
	}
	return o, err
}

func runRecord(p process, args []string) (int, error) {
	o, err := parseRecordOptions(args)
	if err != nil {
		return notRecorded, err
	}
	cmd, run, err := o.prepare(p.now)
	if err != nil {
		return notRecorded, err
	}
	shared := &report.Report{Path: o.report, Now: time.Now}
	err = shared.Open()
	if err == nil {
		err = shared.StartRun(run)
	}
	if err != nil {
		return notRecorded, fmt.Errorf("cannot write the report: %w", err)
	}
	// From here on there is something to clean up, so a signal must not end this process.
	interrupts := catchInterrupts()
	status, lines, err := runPlan(cmd, interrupts)
	if cmd.Process == nil {
		return notRecorded, err
	}
	run.Succeeded = err == nil && (status == 0 || status == 2 && o.plan.detailedExitcode)
	if unwritten := shared.EndRun(run, lines); unwritten != nil {
		return notRecorded, fmt.Errorf("cannot write the whole report: %w", unwritten)
	}
	if err != nil {
		return notRecorded, err
	}
	return status, nil
}

// prepare returns the command with its variables, and what is known of its run before it starts.
// Each path is made absolute, because under -chdir the provider reads it from another folder.
func (o recordOptions) prepare(now time.Time) (cmd *exec.Cmd, run report.Run, err error) {
	stack, problem := policy.ParseStackName(cmp.Or(o.stack, os.Getenv("VALIDATION_STACK")))
	if problem != "" {
		return nil, run, errors.New("the stack's name " + problem)
	}
	cmd = exec.Command(o.line[0], o.line[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	cmd.Env = os.Environ()
	if o.stack != "" {
		cmd.Env = append(cmd.Env, "VALIDATION_STACK="+stack)
	}
	if o.policy != "" {
		if !policyfile.IsInline(o.policy) {
			o.policy, err = paths.Absolute(o.policy)
		}
		cmd.Env = append(cmd.Env, "VALIDATION_POLICY="+o.policy)
	}
	directory, lost := paths.Absolute(o.plan.chdir)
	return cmd, report.Run{Began: now, Stack: stack, Directory: directory}, errors.Join(err, lost)
}

// runPlan gives the plan a report of its own, and returns its lines. It starts nothing if it cannot make one.
func runPlan(cmd *exec.Cmd, interrupts chan os.Signal) (status int, lines []byte, err error) {
	folder, err := paths.Absolute(os.TempDir())
	if err == nil {
		folder, err = os.MkdirTemp(folder, "validation-record-")
	}
	if err != nil {
		return 0, nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	defer os.RemoveAll(folder) //nolint:errcheck // The plan's verdict stands.
	own := filepath.Join(folder, "report.jsonl")
	if err := os.WriteFile(own, nil, 0o600); err != nil {
		return 0, nil, err
	}
	cmd.Env = append(cmd.Env, "VALIDATION_REPORT="+own, "VALIDATION_REPORT_ALL=true")
	status, err = supervise(cmd, folder, interrupts)
	lines, unread := os.ReadFile(own)
	return status, lines, cmp.Or(err, unread)
}
