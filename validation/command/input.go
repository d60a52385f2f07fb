package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policyfile"
)

// input is what the commands for a fleet have in common.
type input struct {
	process
	*flags
	on      time.Time
	format  findings.Format
	reports []string

	loaded policyfile.Loaded
	fleet  *fleet.Fleet
}

func (p process) newInput() *input {
	in := &input{process: p, flags: newFlags(), on: p.now}
	in.text("policy", &in.policy)
	return in
}

func (in *input) parseFor(command string, args []string) (err error) {
	in.reports, err = in.parse(args)
	if err == nil && in.reports == nil {
		return lacksReport(command)
	}
	return err
}

func (in *input) read() error {
	if err := in.loadPolicy(); err != nil {
		return err
	}
	return in.readReports()
}

var errFaults = errors.New("the policy has faults, so every plan under it would fail")

func (in *input) loadPolicy() (err error) {
	if in.policy == "" {
		return nil
	}
	if in.loaded, err = policyfile.Load(in.policy); err != nil {
		return fmt.Errorf("cannot read the policy: %w", err)
	}
	for _, problem := range in.problems() {
		_, _ = io.WriteString(in.stderr, findings.Harmless(problem)+"\n")
	}
	if len(in.loaded.At(policyfile.Fault)) > 0 {
		return errFaults
	}
	return nil
}

func (in *input) dated() fleet.Dated {
	return fleet.Dated{Policy: in.loaded.Policy, On: in.on, IsGiven: in.policy != ""}
}

// unbroken puts a problem that was worded for a plan's message on one line.
var unbroken = strings.NewReplacer("\n\n", " ", "\n", "; ")

func (in *input) problems() (lines []string) {
	for _, problem := range in.loaded.Problems {
		text := unbroken.Replace(problem.Text)
		if problem.Level != policyfile.Fault {
			text = "doubt: " + text
		}
		lines = append(lines, problem.Where()+": "+text)
	}
	return lines
}

// show writes the findings, and the notes to standard error, which has had the policy's problems already.
func (in *input) show(result *findings.Result) {
	result.Problems = in.problems()
	in.format(in.stdout, result)
	findings.WriteNotes(in.stderr, result.Notes)
}

func (in *input) readReports() error {
	reader := fleet.NewReader(in.now)
	err := in.eachReport(in.reports, reader.Read)
	in.fleet = reader.Fleet()
	return err
}

func (p process) eachReport(names []string, read func(name string, lines io.Reader) error) (err error) {
	for _, name := range names {
		if name == "-" {
			err = read("standard input", p.stdin)
		} else {
			err = readFile(name, read)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func readFile(name string, read func(name string, lines io.Reader) error) error {
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("cannot read a report: %w", err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s: is a directory. Name the reports in that folder, as in %s",
			name, filepath.Join(name, "*.jsonl"))
	}
	return read(name, file)
}
