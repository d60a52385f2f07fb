package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/fleet"
	"terraform-provider-validation/validation/internal/policyfile"
)

var errFaults = errors.New("the policy has faults, so every plan under it would fail")

// loadPolicy lists the policy's faults and doubts.
func (p process) loadPolicy(path string) (policyfile.Policy, error) {
	policy, err := policyfile.Load(path)
	if err != nil {
		return policy, fmt.Errorf("cannot read the policy: %w", err)
	}
	for _, problem := range problemsOf(policy) {
		_, _ = io.WriteString(p.stderr, findings.Harmless(problem)+"\n")
	}
	if len(policy.At(policyfile.Fault)) > 0 {
		return policy, errFaults
	}
	return policy, nil
}

// unbroken puts a problem that was worded for a plan's message on one line.
var unbroken = strings.NewReplacer("\n\n", " ", "\n", "; ")

// problemsOf gives each fault and doubt one line.
func problemsOf(policy policyfile.Policy) (lines []string) {
	for _, problem := range policy.Problems {
		text := unbroken.Replace(problem.Text)
		if problem.Level != policyfile.Fault {
			text = "doubt: " + text
		}
		lines = append(lines, problem.Where()+": "+text)
	}
	return lines
}

func (p process) readReports(names []string) (*fleet.Fleet, error) {
	f := new(fleet.Fleet)
	for _, name := range names {
		if err := p.readReport(f, name); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (p process) readReport(f *fleet.Fleet, name string) error {
	if name == "-" {
		return f.Read("standard input", p.stdin)
	}
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("cannot read a report: %w", err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s: is a directory. Name the reports in that folder, as in %s", name, filepath.Join(name, "*.jsonl"))
	}
	return f.Read(name, file)
}
