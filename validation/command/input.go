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
func (p process) loadPolicy(path string) (policyfile.Loaded, error) {
	loaded, err := policyfile.Load(path)
	if err != nil {
		return loaded, fmt.Errorf("cannot read the policy: %w", err)
	}
	for _, problem := range problemsOf(loaded) {
		_, _ = io.WriteString(p.stderr, findings.Harmless(problem)+"\n")
	}
	if len(loaded.At(policyfile.Fault)) > 0 {
		return loaded, errFaults
	}
	return loaded, nil
}

// unbroken puts a problem that was worded for a plan's message on one line.
var unbroken = strings.NewReplacer("\n\n", " ", "\n", "; ")

// problemsOf gives each fault and doubt one line.
func problemsOf(loaded policyfile.Loaded) (lines []string) {
	for _, problem := range loaded.Problems {
		text := unbroken.Replace(problem.Text)
		if problem.Level != policyfile.Fault {
			text = "doubt: " + text
		}
		lines = append(lines, problem.Where()+": "+text)
	}
	return lines
}

func (p process) readReports(names []string) (*fleet.Fleet, error) {
	reader := fleet.NewReader(p.now)
	if err := p.eachReport(names, reader.Read); err != nil {
		return nil, err
	}
	return reader.Fleet(), nil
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
		return fmt.Errorf("%s: is a directory. Name the reports in that folder, as in %s", name, filepath.Join(name, "*.jsonl"))
	}
	return read(name, file)
}
