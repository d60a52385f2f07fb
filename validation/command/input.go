package command

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/policyfile"
	"terraform-provider-validation/validation/internal/report"
)

var errFaults = errors.New("the policy has faults, so every plan under it would fail")

// loadPolicy lists the policy's faults and doubts.
func (j *job) loadPolicy() (err error) {
	if j.policy, err = policyfile.Load(j.policyPath); err != nil {
		return fmt.Errorf("cannot read the policy: %w", err)
	}
	for _, problem := range j.policy.Problems {
		text := strings.NewReplacer("\n\n", " ", "\n", "; ").Replace(problem.Text)
		if problem.Level != policyfile.Fault {
			text = "doubt: " + text
		}
		say(j.stderr, "%s", harmless(place(problem.Source)+": "+text))
	}
	if len(j.policy.At(policyfile.Fault)) > 0 {
		return errFaults
	}
	return nil
}

func place(s check.Source) string {
	if s.Line == 0 {
		return s.File
	}
	return fmt.Sprint(s.File, ":", s.Line)
}

// stackID has a directory only for lines that have no stack.
type stackID struct{ name, directory string }

// stack is what the reports say of one stack's run as a whole.
type stack struct {
	stackID
	failed, judged bool
	// partial is set if the run did not write the full report.
	partial bool
	// vague is set by an audit, if a rule that does not pass has an unknown code or summary.
	vague bool
}

func (s stackID) label() string { return cmp.Or(s.name, s.directory) }

// readReports keeps no line, so that its memory does not grow with the rules that pass.
func (j *job) readReports(take func(*stack, report.Line) error) error {
	takeLine := func(line report.Line) error {
		id := stackID{directory: line.Directory}
		if line.Stack != nil && !check.IsBlank(*line.Stack) {
			id = stackID{name: *line.Stack}
		}
		if j.stacks[id] == nil {
			j.stacks[id] = &stack{stackID: id}
		}
		s := j.stacks[id]
		if line.Rule != nil {
			s.judged, s.failed, s.partial = true, s.failed || line.Outcome == check.Failed, s.partial || line.Matches == nil
		}
		return take(s, line)
	}
	for _, name := range j.reports {
		if err := j.readReport(name, takeLine); err != nil {
			return err
		}
	}
	if j.reports != nil && len(j.stacks) == 0 {
		say(j.stderr, "The reports are empty. Either no rule fired, or the plans did not run with VALIDATION_REPORT.")
	}
	return nil
}

func (j *job) readReport(name string, take func(report.Line) error) error {
	if name == "-" {
		return report.Read("standard input", j.stdin, take)
	}
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("cannot read a report: %w", err)
	}
	defer file.Close() //nolint:errcheck // Nothing was written.
	return report.Read(name, file, take)
}

// reported is a rule that is true or unknown in a stack, with all that it takes to judge it again.
type reported struct {
	stack   string
	rule    check.Rule
	outcome check.Outcome
	own     check.Standing
}

// readRules refuses a line that cannot be judged again.
func (j *job) readRules(take func(reported)) error {
	return j.readReports(func(s *stack, line report.Line) error {
		if s.name == "" {
			return fmt.Errorf("the line has no stack. Plan %s again, with VALIDATION_STACK set and provider 0.4.0 or later", s.directory)
		}
		if line.Rule == nil {
			return nil
		}
		own, ok := line.Standing()
		if !ok {
			return fmt.Errorf("the line lacks the fields by which it is judged again. Plan %s again, with provider 0.4.0 or later", s.name)
		}
		if line.Outcome != check.Passed {
			take(reported{s.name, line.AsRule(), line.Outcome, own})
		}
		return nil
	})
}

// noteOn names the stacks for which something holds.
func (j *job) noteOn(text string, holds func(*stack) bool) (notes []note) {
	var names []string
	for _, s := range j.stacks {
		if holds(s) {
			names = append(names, s.label())
		}
	}
	if slices.Sort(names); names != nil {
		notes = append(notes, note{text, names})
	}
	return notes
}

// noteOnFailedRuns is needed because an error hides the checks that depend on it.
func (j *job) noteOnFailedRuns() []note {
	return j.noteOn("The plans of these stacks failed, so their reports may lack some rules:", func(s *stack) bool { return s.failed })
}
