package fleet

import (
	"fmt"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

// audit is one look at a fleet.
type audit struct {
	fleet  *Fleet
	policy Policy
	result *findings.Result
}

// Audit shows what fired where, and what has become of each item and pattern. If the policy is
// given, its items stand in for what the reports say of the policy, which may have changed since.
func (f *Fleet) Audit(p Policy, policyIsGiven bool) *findings.Result {
	// What needs doing comes first, since the list of all that fired is long.
	a := audit{f, p, findings.NewResult(
		findings.Ended, findings.Ending, findings.Unbound, findings.Unmatched, findings.NoStack,
		findings.Unneeded, findings.Unjudged, findings.Fired,
	)}
	for _, s := range f.stacks {
		if s.name == "" {
			a.result.Add(findings.Unbound, findings.Finding{Stack: s.directory}, findings.Terms{})
		}
		for r := range s.firing {
			a.addRule(s, r)
		}
	}
	for _, items := range []inventory{f.inventoryOf(p.File), f.reportedInventory(!policyIsGiven)} {
		a.addItems(items)
		items.addMisses(a.result, p, items.file.Items)
	}
	a.result.Sort()
	a.result.Summary = a.summary()
	a.result.Note("These stacks were planned without VALIDATION_REPORT_ALL=true. So nothing is listed as "+
		"no longer needed there, and no pattern is listed as matching no rule:", f.labels(func(s *stack) bool { return s.short }))
	return a.result
}

func (a audit) addRule(s *stack, r rule) {
	found := s.about(r, r.outcome)
	switch {
	case r.outcome == check.Pending:
		a.result.Add(findings.Unjudged, found, findings.Terms{})
	case r.named != nil:
		a.result.Add(findings.Fired, found, a.withWaiver(s, r))
	default:
		var terms findings.Terms
		by := a.policy.Foretell(s.name, r.core(), check.Standing{Outcome: r.outcome}, r.time).Enforce
		if by != nil && r.outcome == check.Failed {
			terms = a.policy.termsOf(by)
		}
		a.result.Add(findings.Fired, found, withNoWaiver(terms, r))
	}
}

var outcomeWords = map[check.Outcome]string{check.Failed: "Failed", check.Warned: "Warned", check.Ignored: "Ignored"}

// withNoWaiver takes a rule that no waiver in force lets pass.
func withNoWaiver(terms findings.Terms, r rule) findings.Terms {
	if r.outcome == check.Warned && r.setting != "" {
		terms.Waived = true
		return terms.In("Waived by a setting of the stack")
	}
	return terms.In(outcomeWords[r.outcome])
}

// withWaiver takes a rule whose line names a waiver or a baseline, and looks for that among the policy's items.
func (a audit) withWaiver(s *stack, r rule) findings.Terms {
	terms := findings.Terms{State: a.policy.stateOf(check.Kind(r.setting), r.named.end), Expires: instant(r.named.end), Reason: r.named.reason}
	items := a.policy.Matching(s.name, r.core())
	hasItsTerms := func(item *check.Item) bool {
		return check.Excerpt(item.Reason) == terms.Reason && instant(item.Until()) == terms.Expires
	}
	if i := slices.IndexFunc(items, hasItsTerms); i >= 0 {
		terms = a.policy.termsOf(items[i])
	} else if s.short {
		// Only the full report has a line for the waiver itself.
		a.addEnd(s.about(r, ""), terms, r.named.end)
	}
	if r.namedInForce {
		terms.Waived = true
		return terms
	}
	terms = withNoWaiver(terms, r)
	return terms.In(terms.State + ". Its exception ended")
}

// addItems takes each item that lets rules pass, once for each of its stacks.
func (a audit) addItems(items inventory) {
	for _, item := range items.file.Items {
		if tightens(item) {
			continue
		}
		terms, unneeded := a.policy.termsOf(item), items.isUnneeded(item)
		for _, s := range item.Stacks {
			if s.Excludes {
				continue
			}
			found := findings.Finding{Stack: s.Text, Rule: item.Pattern.Text}
			a.addEnd(found, terms, item.Until())
			if unneeded {
				a.result.Add(findings.Unneeded, found, terms)
			}
		}
	}
}

func (a audit) addEnd(found findings.Finding, terms findings.Terms, end time.Time) {
	switch {
	case end.Equal(check.Never()):
	case !end.After(a.policy.On):
		a.result.Add(findings.Ended, found, terms)
	case !end.After(a.policy.On.AddDate(0, 0, 30)):
		a.result.Add(findings.Ending, found, terms)
	}
}

func (a audit) summary() string {
	fired, waived, others := a.result.Of(findings.Fired), 0, map[check.Outcome]int{}
	for _, f := range fired {
		if f.Waived {
			waived++
		} else {
			others[f.Outcome]++
		}
	}
	return fmt.Sprintf("In %s, %s fired: %d failed, %d waived, %d warned and %d ignored.", findings.Count(len(a.fleet.stacks), "stack"),
		findings.Count(len(fired), "rule"), others[check.Failed], waived, others[check.Warned], others[check.Ignored])
}
