package fleet

// This file shows each rule that fired, with what let it pass or made it fail.

import (
	"fmt"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

func (a audit) addRule(s *stack, r rule) {
	found := s.about(r, r.outcome)
	switch {
	case r.outcome == check.Pending:
		a.result.Add(findings.Unjudged, found, findings.Terms{})
	case r.named != nil:
		a.result.Add(findings.Fired, found, a.withException(s, r))
	default:
		var terms findings.Terms
		if r.outcome == check.Failed {
			if by := a.policy.Foretell(s.name, r.core(), check.Standing{Outcome: r.outcome}, r.time).Enforce; by != nil {
				terms = a.policy.termsOf(by)
			}
		}
		a.result.Add(findings.Fired, found, withNoException(terms, r))
	}
}

var outcomeWords = map[check.Outcome]string{check.Failed: "Failed", check.Warned: "Warned", check.Ignored: "Ignored"}

// withNoException takes a rule that no waiver or baseline in force lets pass.
func withNoException(terms findings.Terms, r rule) findings.Terms {
	if r.outcome == check.Warned && r.setting != "" {
		terms.SparedBy = check.Kind(r.setting)
		return terms.In("Waived by a setting of the stack")
	}
	return terms.In(outcomeWords[r.outcome])
}

// withException takes a rule whose line names a waiver or a baseline.
func (a audit) withException(s *stack, r rule) findings.Terms {
	item := a.itemFor(*r.named, s, r)
	// Only the full report has a line for the item itself, and a policy that is given speaks for its own items.
	if s.short && (!a.policy.IsGiven || item.Kind == check.BlockWaiver) {
		a.addEnd(s.about(r, ""), a.policy.termsOf(item), item.Until())
	}
	terms := a.policy.termsFor(item, s, r)
	if r.isSpared() {
		terms.SparedBy = item.Kind
		return terms
	}
	plain := withNoException(terms, r)
	return plain.In(plain.State + ". " + terms.State)
}

// itemFor returns an exception as the policy has it today, or else as the reports tell of it.
func (a audit) itemFor(e exception, s *stack, r rule) *check.Item {
	if item := e.among(a.given.matching(s, r), r); item != nil {
		return item
	}
	// Only a line from before version 0.5.0 can name an item of the policy and not say which list it is in.
	if e.kind == "" {
		if item := e.among(a.reported.matching(s, r), r); item != nil {
			e.kind = item.Kind
		} else if r.setting != string(check.FileEnforce) {
			e.kind = check.BlockWaiver
		}
	}
	return new(check.Waiving(e.kind, e.reason, e.end, false))
}

// among finds the item that a line names, among those that match its rule. An item may have been renewed
// since the plan, so one with another end will do. Of several, the one that ends last counts, as in a plan.
func (e exception) among(items []*check.Item, r rule) (found *check.Item) {
	for _, item := range items {
		isIt := item.Kind == e.kind
		if e.kind == "" && !tightens(item) {
			// Where enforce has failed a rule, its message names no waiver block.
			isIt = check.Excerpt(item.Reason) == e.reason || r.setting == string(check.FileEnforce) && item.Kind.IsOfThePolicy()
		}
		if isIt && item.Pattern.Matches(r.core()) && (found == nil || item.Until().After(found.Until())) {
			found = item
		}
	}
	return found
}

func (a audit) summary() string {
	fired, waived, inBaseline, others := a.result.Of(findings.Fired), 0, 0, map[check.Outcome]int{}
	for _, f := range fired {
		switch f.SparedBy {
		case "":
			others[f.Outcome]++
		case check.FileBaseline:
			inBaseline++
		default:
			waived++
		}
	}
	spared := fmt.Sprint(waived, " waived")
	if inBaseline > 0 {
		spared += fmt.Sprint(", ", inBaseline, " in a baseline")
	}
	return fmt.Sprintf("In %s, %s fired: %d failed, %s, %d warned and %d ignored.", findings.Count(len(a.shown.stacks), "stack"),
		findings.Count(len(fired), "rule"), others[check.Failed], spared, others[check.Warned], others[check.Ignored])
}
