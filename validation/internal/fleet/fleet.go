// Package fleet reasons about the reports of many stacks. It takes values and returns findings,
// and knows neither flags nor files. It judges with internal/policy, as a plan does.
//
// reader.go, stack.go and judged.go hold what the reports say, and gaps.go words what they do not.
// compare.go with weaker.go, baseline.go, audit*.go and prune.go each answer for one
// command. stale.go alone decides whether an item is still needed.
package fleet

import (
	"slices"
	"time"
)

// Fleet is the latest run of each stack in some reports. A Reader makes one.
type Fleet struct {
	// stacks are in the order in which they were first named.
	stacks []*stack
	byID   map[stackID]*stack
	// empty names the reports that had no line.
	empty []string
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

// HasIncompleteRun reports whether the latest recorded run of some stack may have left rules out.
func (f *Fleet) HasIncompleteRun() bool {
	return slices.ContainsFunc(f.stacks, (*stack).isIncomplete)
}

// AllRunsDied reports whether there are recorded runs, and each one failed with no rule to blame.
func (f *Fleet) AllRunsDied() bool {
	recorded := slices.DeleteFunc(slices.Clone(f.stacks), func(s *stack) bool { return s.kind() == plain })
	return len(recorded) > 0 && !slices.ContainsFunc(recorded, func(s *stack) bool { return s.kind() != died })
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
