// Package fleet reasons about the reports of many stacks. It takes values and returns findings,
// and knows neither flags nor files. It judges with internal/policy, as a plan does.
//
//	reader.go, stack.go, judged.go   what the reports say. A run is whole, or it may hide any rule (gaps.go).
//	inventory.go, proof.go           what a run proves of an item
//	change.go                        what one policy does that another does not, by their text alone
//	compare.go, loosened.go          the command check, for what gets stricter and for what gets weaker
//	audit*.go, baseline.go, prune.go the other commands
package fleet

import (
	"slices"
	"time"
)

// Fleet is the latest run of each stack in some reports. A Reader makes one.
type Fleet struct {
	stacks []*stack
	empty  []string
	// now is the time on the clock, whichever day a command reads the policy by.
	now time.Time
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
	return f.labels(func(s *stack) bool { return s.short })
}

func (f *Fleet) HasIncompleteRun() bool {
	return slices.ContainsFunc(f.stacks, (*stack).isIncomplete)
}

func (f *Fleet) labels(holds func(*stack) bool) (labels []string) {
	for _, s := range f.stacks {
		if holds(s) {
			labels = append(labels, s.label())
		}
	}
	return labels
}
