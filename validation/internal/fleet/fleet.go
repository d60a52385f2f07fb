// Package fleet reasons about the reports of many stacks. It takes values and returns findings,
// and knows neither flags nor files. It judges with internal/check, as a plan does.
//
// fleet.go, stack.go and rule.go hold what the reports say, and gaps.go words what they do not.
// compare.go with weaker.go, baseline.go, audit*.go and prune.go each answer for one
// command. stale.go alone decides whether an item is still needed.
package fleet

import (
	"fmt"
	"io"
	"slices"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/report"
)

// Fleet is the latest run of each stack in some reports. The zero Fleet has read none.
type Fleet struct {
	// stacks are in the order in which they were first named.
	stacks []*stack
	byID   map[stackID]*stack
	// empty names the reports that had no line.
	empty []string
	// reports is the number that have been read.
	reports int
}

// Read adds the lines of a report.
func (f *Fleet) Read(name string, lines io.Reader) error {
	isEmpty := true
	f.reports++
	err := report.Read(name, lines, func(number int, line report.Line) {
		isEmpty = false
		s := f.stackOf(line)
		counts := s.admits(line.Run)
		switch {
		case line.Rule == nil && line.Type == report.RunType:
			f.endRun(s, line, counts)
		case counts:
			s.add(line, f.reports)
			if s.obstacle != nil {
				return
			}
			if problem := s.problemWith(line); problem != "" {
				s.obstacle = fmt.Errorf("%s:%d: %s", name, number, problem)
			}
		}
	})
	if isEmpty {
		f.empty = append(f.empty, name)
	}
	return err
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

// endRun takes the line that says how a run ended. A provider before 0.3.0 writes no stack, so
// the other lines of its run were filed under their directory. This line tells whose they are.
func (f *Fleet) endRun(s *stack, line report.Line, counts bool) {
	switch nameless := f.byID[stackID{directory: line.Directory}]; {
	case nameless == nil || nameless == s || nameless.began == nil || !nameless.began.Equal(*line.Run):
	case counts && s.hasLines:
		nameless.end(*line.Succeeded) // The stack uses two copies of the provider.
	default:
		delete(f.byID, nameless.stackID)
		f.stacks = slices.DeleteFunc(f.stacks, func(other *stack) bool { return other == nameless })
		if counts {
			s.run = nameless.run
			s.hasLines, s.obstacle = false, nil
		}
	}
	if counts {
		s.end(*line.Succeeded)
	}
}

// CanBeJudgedAgain returns an error that names a line with too little in it to say what another policy would do.
func (f *Fleet) CanBeJudgedAgain() error {
	for _, s := range f.stacks {
		if s.obstacle != nil {
			return s.obstacle
		}
	}
	return nil
}

// Short names the stacks that were planned without the full report.
func (f *Fleet) Short() []string {
	return f.labels(func(s *stack) bool { return s.short && s.hasLines })
}

// HasIncompleteRun reports whether the latest recorded run of some stack may have left rules out.
func (f *Fleet) HasIncompleteRun() bool {
	return slices.ContainsFunc(f.stacks, (*stack).isRecordedAndIncomplete)
}

// AllRunsDied reports whether there are recorded runs, and each one failed with no rule to blame.
func (f *Fleet) AllRunsDied() bool {
	recorded := slices.DeleteFunc(slices.Clone(f.stacks), func(s *stack) bool { return s.began == nil })
	return len(recorded) > 0 && !slices.ContainsFunc(recorded, func(s *stack) bool { return s.ending != failed || s.ruleFailed })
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
