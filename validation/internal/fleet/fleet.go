// Package fleet reasons about the reports of many stacks. It takes values and returns findings,
// and knows neither flags nor files. It judges with internal/policy, as a plan does.
//
//	reader.go, stack.go, judged.go   what the reports say. A run is whole, or it may hide any rule.
//	inventory.go, proof.go           what a run proves of an item
//	compare.go, loosened.go          the command check, with internal/change
//	audit*.go, baseline.go, prune.go the other commands
package fleet

import (
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/findings"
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

var whyIncomplete = map[kind]string{
	stopped: "A rule failed the plan",
	died:    "The plan failed, but not because of a rule",
	unended: "The plan never ended",
}

func (f *Fleet) addIncomplete(result *findings.Result) {
	for _, s := range f.stacks {
		if s.isIncomplete() {
			result.Add(findings.Incomplete, findings.Finding{Stack: s.label()}, inState(whyIncomplete[s.kind()]))
		}
	}
}

func (f *Fleet) noteInput(result *findings.Result) {
	result.Note("These reports are empty. Either no rule fired, or the plans wrote no report:", f.empty)
	result.Note("These stacks have a recorded run, so their lines that record did not write do not count:",
		f.labels(func(s *stack) bool { return s.kind() != plain && s.hasPlainLines }))
	result.Note("Plan these stacks with the record command. Any other report may lack rules, "+
		"and cannot show that a plan stopped early or that an item is no longer needed:",
		f.labels(func(s *stack) bool { return s.kind() == plain }))
}

func (f *Fleet) noteUnbound(result *findings.Result) {
	result.Note("Nothing is known of these stacks' rules. Each has no rules, has an old provider, or ran remotely:",
		f.labels(func(s *stack) bool { return s.kind() == unbound }))
}

// Age returns a line for the end of a summary, or "" unless some run is over a week old.
func (f *Fleet) Age() string {
	oldest := f.now
	for _, s := range f.stacks {
		if !s.date.IsZero() && s.date.Before(oldest) {
			oldest = s.date
		}
	}
	if f.now.Sub(oldest) <= 7*24*time.Hour {
		return ""
	}
	return "\nThe oldest run is from " + oldest.UTC().Format(time.DateOnly) + "."
}
