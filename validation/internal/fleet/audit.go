package fleet

import (
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
)

// notice is how many days ahead an audit looks.
const notice = 30

// audit is one look at a fleet. What it finds about rules is in audit_rules.go and audit_outlook.go.
type audit struct {
	// shown has the stacks that the filter picks.
	shown *Fleet
	dated Dated
	// given is the policy's items, and reported is the patterns that only the reports tell of.
	given, reported inventory
	result          *findings.Result
}

// Audit shows what fired where, and what has become of each item and pattern. If a policy is
// given, its items stand in for what the reports say of the policy, which may have changed since.
func (f *Fleet) Audit(p Dated, filter StackFilter) (*findings.Result, error) {
	shown, err := f.Only(filter)
	if err != nil {
		return nil, err
	}
	// What needs doing comes first, since the list of all that fired is long.
	a := audit{shown, p, f.inventoryOf(p, p.Policy), f.reportedInventory(p), findings.NewResult(
		findings.Incomplete, findings.Unbound, findings.Ended, findings.Ending, findings.Upcoming, findings.Shared,
		findings.Unmatched, findings.NoStack, findings.Unneeded, findings.Unjudged, findings.Fired,
	)}
	shown.addIncomplete(a.result)
	for _, s := range shown.stacks {
		a.addStack(s)
	}
	for _, v := range []inventory{a.given, a.reported} {
		a.addItems(v, v.through(filter))
		if filter == nil { // Only the whole fleet can show that a pattern matches nothing.
			v.addMisses(a.result)
		}
	}
	a.result.Sort()
	a.result.Summary = a.summary()
	a.addNotes()
	return a.result, nil
}

func (a audit) horizon() time.Time { return a.dated.On.AddDate(0, 0, notice) }

func (a audit) addStack(s *stack) {
	if s.isUnbound() {
		state := "The plan had no rules, had a provider before 0.3.0, or ran remotely"
		if s.name == "" {
			state = "VALIDATION_STACK is not set, or the provider is older than 0.3.0"
		}
		a.result.Add(findings.Unbound, findings.Finding{Stack: s.label()}, inState(state))
	}
	for r := range s.firing {
		a.addRule(s, r)
		a.addUpcoming(s, r)
	}
	a.addShared(s)
}

// addItems lists each item that lets rules pass once for each name in its stack.
func (a audit) addItems(v inventory, w view) {
	ends := lastEndsOf(v.items.Items)
	for _, item := range v.items.Items {
		if tightens(item) {
			continue
		}
		current := ends.current(item)
		isUnneeded := (current == nil || v.unneeded[item]) && w.holds(item)
		for _, s := range current {
			terms := v.termsOf(item, s)
			if isUnneeded {
				terms = terms.But("It is also listed as no longer needed.", nil)
			}
			if w.shows(item, s) {
				a.addEnd(aboutItem(item, s), terms, item.End)
			}
		}
		if isUnneeded {
			for _, s := range included(item) {
				a.result.Add(findings.Unneeded, aboutItem(item, s), v.termsOf(item, s).But(v.caveatOn(item, current == nil), nil))
			}
		}
	}
}

func (a audit) addEnd(found findings.Finding, terms findings.Terms, end time.Time) {
	switch {
	case end.Equal(policy.Never()):
	case !end.After(a.dated.On):
		a.result.Add(findings.Ended, found, terms)
	case !end.After(a.horizon()):
		a.result.Add(findings.Ending, found, terms)
	}
}

func (a audit) addNotes() {
	a.shown.noteUnusedInput(a.result)
	a.result.Note("These stacks were planned without VALIDATION_REPORT_ALL=true. So nothing is listed as "+
		"no longer needed there, and no pattern is listed as matching no rule:", a.shown.labels(func(s *stack) bool { return s.short }))
	a.shown.notePlainRuns(a.result, func(s *stack) bool {
		return a.result.Of(findings.Unneeded) != nil && (a.given.hasUnneededIn(s) || a.reported.hasUnneededIn(s))
	})
}
