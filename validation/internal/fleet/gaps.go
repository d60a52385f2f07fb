package fleet

// This file says what the reports do not show, so that no result claims more than they do.

import "terraform-provider-validation/validation/internal/findings"

// addIncomplete lists the recorded runs that may have left rules out.
func (f *Fleet) addIncomplete(result *findings.Result) {
	for _, s := range f.stacks {
		state := "The plan failed, with no rule to blame"
		switch {
		case !s.isIncomplete():
			continue
		case s.kind() == unended:
			state = "The report lacks the line that says how the plan ended"
		case s.kind() == stopped:
			state = "A rule failed the plan"
		}
		result.Add(findings.Incomplete, findings.Finding{Stack: s.label()}, inState(state))
	}
}

// noteUnusedInput is for every command.
func (f *Fleet) noteUnusedInput(result *findings.Result) {
	result.Note("These reports are empty. Either no rule fired, or the plans wrote no report:", f.empty)
	result.Note("These stacks have a recorded run, so their lines that record did not write do not count:",
		f.labels(func(s *stack) bool { return s.began != nil && s.hasPlainLines }))
}

// noteGapsInForecast is for the commands that judge rules again. It names as failed the stacks that the test picks.
func (f *Fleet) noteGapsInForecast(result *findings.Result, failed func(*stack) bool) {
	f.noteUnusedInput(result)
	result.Note("The plans of these stacks failed or were cut off, so their reports may lack some rules:", f.labels(failed))
	result.Note("These stacks are not bound by the policy, so nothing is known of their rules. "+
		"Each has no rules, has an old provider, or ran remotely:", f.labels((*stack).isUnbound))
	result.Note("These stacks were planned without record or VALIDATION_REPORT_ALL=true, so their reports "+
		"lack the rules that are unknown at plan:", f.Short())
}

// notePlainRuns names the plain runs on which a finding rests: all of them if a pattern matches no rule.
func (f *Fleet) notePlainRuns(result *findings.Result, hasUnneeded func(*stack) bool) {
	unmatched := result.Of(findings.Unmatched) != nil
	result.Note("The plans of these stacks may have stopped early, which would make a pattern look unneeded or unmatched. "+
		"To be sure, run them with the record command:", f.labels(func(s *stack) bool { return s.began == nil && (unmatched || hasUnneeded(s)) }))
}
