// Package fleet reasons about the reports of many stacks. It takes values and returns findings,
// and knows neither flags nor files. It judges with internal/check, as a plan does.
//
// fleet.go and stack.go hold what the reports say. compare.go, baseline.go and audit.go each
// answer for one command, and stale.go alone decides whether an item is still needed.
package fleet

import (
	"fmt"
	"io"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/report"
)

// Fleet is what some reports say. The zero Fleet has read none.
type Fleet struct {
	// stacks are in the order in which they were first named.
	stacks []*stack
	byID   map[stackID]*stack
}

// Read adds the lines of a report.
func (f *Fleet) Read(name string, lines io.Reader) error {
	return report.Read(name, lines, func(number int, line report.Line) {
		s := f.stackOf(line)
		s.add(line)
		if s.obstacle == nil {
			if problem := s.problemWith(line); problem != "" {
				s.obstacle = fmt.Errorf("%s:%d: %s", name, number, problem)
			}
		}
	})
}

func (f *Fleet) stackOf(line report.Line) *stack {
	id := stackID{directory: line.Directory}
	if line.Stack != nil && !check.IsBlank(*line.Stack) {
		id = stackID{name: *line.Stack}
	}
	if f.byID == nil {
		f.byID = map[stackID]*stack{}
	}
	if f.byID[id] == nil {
		f.byID[id] = &stack{stackID: id}
		f.stacks = append(f.stacks, f.byID[id])
	}
	return f.byID[id]
}

// IsEmpty reports whether the reports had no line.
func (f *Fleet) IsEmpty() bool { return len(f.stacks) == 0 }

// CanBeJudgedAgain returns an error that names a line with too little in it to say what another policy would do.
func (f *Fleet) CanBeJudgedAgain() error {
	for _, s := range f.stacks {
		if s.obstacle != nil {
			return s.obstacle
		}
	}
	return nil
}

// labels names the stacks for which something holds.
func (f *Fleet) labels(holds func(*stack) bool) (labels []string) {
	for _, s := range f.stacks {
		if holds(s) {
			labels = append(labels, s.label())
		}
	}
	return labels
}

// noteFailedRuns is needed because an error hides the checks that depend on it.
func (f *Fleet) noteFailedRuns(r *findings.Result) {
	r.Note("The plans of these stacks failed, so their reports may lack some rules:", f.labels(func(s *stack) bool { return s.ruleFailed }))
}
