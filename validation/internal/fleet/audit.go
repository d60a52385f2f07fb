package fleet

import (
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

// notice is how many days ahead an audit looks.
const notice = 30

// audit is one look at a fleet. What it finds about the rules that fired is in audit_rules.go.
type audit struct {
	fleet  *Fleet
	policy Policy
	// given is the policy's items, and reported is the patterns that only the reports tell of.
	given, reported inventory
	result          *findings.Result
}

// Audit shows what fired where, and what has become of each item and pattern. If a policy is
// given, its items stand in for what the reports say of the policy, which may have changed since.
func (f *Fleet) Audit(p Policy) *findings.Result {
	// What needs doing comes first, since the list of all that fired is long.
	a := audit{f, p, f.inventoryOf(p.File), f.reportedInventory(!p.IsGiven), findings.NewResult(
		findings.Incomplete, findings.Ended, findings.Ending, findings.Unbound, findings.Unmatched, findings.NoStack,
		findings.Unneeded, findings.Unjudged, findings.Fired,
	)}
	f.addIncomplete(a.result)
	for _, s := range f.stacks {
		a.addStack(s)
	}
	for _, v := range []inventory{a.given, a.reported} {
		for _, item := range v.file.Items {
			a.addItem(v, item)
		}
		v.addMisses(a.result, p, v.file.Items)
	}
	a.result.Sort()
	a.result.Summary = a.summary()
	a.addNotes()
	return a.result
}

func (a audit) addStack(s *stack) {
	if s.isUnbound() {
		state := "The plan had no checks, had a provider before 0.3.0, or ran remotely"
		if s.name == "" {
			state = "VALIDATION_STACK is not set, or the provider is older than 0.3.0"
		}
		a.result.Add(findings.Unbound, findings.Finding{Stack: s.label()}, in(state))
	}
	for r := range s.firing {
		a.addRule(s, r)
	}
}

// addItem lists an item that lets rules pass once for each of its stacks.
func (a audit) addItem(v inventory, item *check.Item) {
	if tightens(item) {
		return
	}
	terms := a.policy.termsOf(item)
	for _, s := range item.Stacks {
		if s.Excludes {
			continue
		}
		found := findings.Finding{Stack: s.Text, Rule: item.Pattern.Text}
		a.addEnd(found, terms, item.Until())
		if v.unneeded[item] {
			a.result.Add(findings.Unneeded, found, terms.But(v.doubtsAbout(item), nil))
		}
	}
}

func (a audit) addEnd(found findings.Finding, terms findings.Terms, end time.Time) {
	switch {
	case end.Equal(check.Never()):
	case !end.After(a.policy.On):
		a.result.Add(findings.Ended, found, terms)
	case !end.After(a.policy.On.AddDate(0, 0, notice)):
		a.result.Add(findings.Ending, found, terms)
	}
}

func (a audit) addNotes() {
	a.fleet.noteUnusedInput(a.result)
	a.result.Note("These stacks were planned without VALIDATION_REPORT_ALL=true. So nothing is listed as "+
		"no longer needed there, and no pattern is listed as matching no rule:", a.fleet.labels(func(s *stack) bool { return s.short }))
	a.fleet.notePlainRuns(a.result, func(s *stack) bool { return a.given.hasUnneededIn(s) || a.reported.hasUnneededIn(s) })
}
