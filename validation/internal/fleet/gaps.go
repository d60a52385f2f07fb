package fleet

// This file says which runs prove nothing, and how old the others are.

import (
	"time"

	"terraform-provider-validation/validation/internal/findings"
)

var whyIncomplete = map[kind]string{
	stopped: "A rule failed the plan",
	died:    "The plan failed, with no rule to blame",
	unended: "The plan never ended",
}

func (f *Fleet) addIncomplete(result *findings.Result) {
	for _, s := range f.stacks {
		if s.isIncomplete() {
			result.Add(findings.Incomplete, findings.Finding{Stack: s.label()}, inState(whyIncomplete[s.kind()]))
		}
	}
}

// noteInput is for every command.
func (f *Fleet) noteInput(result *findings.Result) {
	result.Note("These reports are empty. Either no rule fired, or the plans wrote no report:", f.empty)
	result.Note("These stacks have a recorded run, so their lines that record did not write do not count:",
		f.labels(func(s *stack) bool { return s.kind() != plain && s.hasPlainLines }))
	result.Note("Plan these stacks with the record command. Any other report may lack rules, "+
		"and so cannot show that an item is no longer needed:",
		f.labels(func(s *stack) bool { return s.kind() == plain }))
}

// noteUnbound is for the commands that judge rules again.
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
