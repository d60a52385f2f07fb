package module

import (
	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/rule"
)

// Fired holds the rules that fired in some reports, whatever their subjects.
type Fired map[firing]bool

type firing struct {
	name     string
	severity rule.Severity
}

// Add takes any line of a report.
func (f Fired) Add(line report.Line) {
	if line.Rule == nil || line.Code == nil || !line.Outcome.HasFired() {
		return
	}
	name, _, _ := rule.SplitCode(*line.Code)
	f[firing{name, line.Severity}] = true
}

// Lacks reports whether a rule is known not to have fired.
func (f Fired) Lacks(r Rule) bool {
	name, ok := r.Name()
	return ok && !f[firing{name, r.Severity}]
}

// Twins returns the rules that a report cannot tell from another, because they have one severity and one code before the @.
func (m Module) Twins() (twins []Rule) {
	counts := map[firing]int{}
	for _, r := range m.Rules {
		name, _ := r.Name()
		counts[firing{name, r.Severity}]++
	}
	for _, r := range m.Rules {
		if name, ok := r.Name(); ok && counts[firing{name, r.Severity}] > 1 {
			twins = append(twins, r)
		}
	}
	return twins
}
