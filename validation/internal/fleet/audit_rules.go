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

// withException takes a rule whose line names a waiver or a baseline. If the policy has that item, its terms of today are shown.
func (a audit) withException(s *stack, r rule) findings.Terms {
	item := r.named.among(a.policy.Matching(s.name, r.core()), r)
	if item == nil {
		item = new(check.Waiving(a.kindNamed(s, r), r.named.reason, r.named.end, false))
		// Only the full report has a line for the item itself.
		if s.short && !(a.policy.IsGiven && item.Kind.IsOfThePolicy()) {
			a.addEnd(s.about(r, ""), a.policy.termsOf(item), item.Until())
		}
	}
	terms := a.policy.termsOf(item)
	if r.named.end.After(r.time) && r.outcome != check.Failed {
		terms.SparedBy = item.Kind
		return terms
	}
	plain := withNoException(terms, r)
	return plain.In(plain.State + ". " + terms.State)
}

// kindNamed returns "" if the line is from before version 0.5.0, and may name a waiver or a baseline of the policy.
func (a audit) kindNamed(s *stack, r rule) check.Kind {
	switch item := r.named.among(a.reported.matching(s, r), r); {
	case item != nil:
		return item.Kind
	case r.named.kind != "" || r.setting == string(check.FileEnforce):
		return r.named.kind
	default:
		return check.BlockWaiver
	}
}

// among finds the item that a line names, among those that match its rule. An item may have been renewed
// since the plan, so one with another end will do. Of several, the one that ends last counts, as in a plan.
func (e *exception) among(items []*check.Item, r rule) (found *check.Item) {
	for _, item := range items {
		isIt := item.Kind == e.kind || e.kind == "" && !tightens(item) && check.Excerpt(item.Reason) == e.reason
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
	return fmt.Sprintf("In %s, %s fired: %d failed, %s, %d warned and %d ignored.", findings.Count(len(a.fleet.stacks), "stack"),
		findings.Count(len(fired), "rule"), others[check.Failed], spared, others[check.Warned], others[check.Ignored])
}
