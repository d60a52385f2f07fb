package fleet

import (
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

// Dated is a policy's items, and the day by which their dates are read.
type Dated struct {
	policy.Policy
	On time.Time
	// IsGiven tells a policy with no items from none at all, and from a base that has faults.
	IsGiven, HasFaults bool
}

// caseOf takes a rule that is true or unknown, and the stack's own settings as they were on the day of its plan.
func (p Dated) caseOf(s *stack, r judged) *policy.Case {
	return p.Match(s.name, r.rule()).Given(r.own, nil)
}

func (s *stack) about(r judged, outcome policy.Outcome) findings.Finding {
	return findings.Finding{Stack: s.label(), Rule: r.name(), Outcome: outcome}
}

func aboutItem(item *policy.Item, s policy.StackPattern) findings.Finding {
	return findings.Finding{Stack: s.Text, Rule: item.Pattern.Text}
}

func (p Dated) termsOf(item *policy.Item) findings.Terms {
	terms := findings.Terms{State: "In enforce", Reason: item.Reason, Contact: item.Contact, Source: item.Source.Where()}
	if !item.Tightens() {
		terms.State, terms.Expires = p.stateOf(item.Kind, item.End), instant(item.End)
	}
	return terms
}

// termsFor is termsOf an item that has to do with one rule of a stack.
func (p Dated) termsFor(item *policy.Item, s *stack, r judged) findings.Terms {
	terms := p.termsOf(item)
	terms.Contact = p.contactFor(item, s.name, r.rule())
	return terms
}

// termsIn is termsOf an item in one of its stacks, where no rule is at hand.
func (p Dated) termsIn(item *policy.Item, name policy.StackPattern) findings.Terms {
	terms := p.termsOf(item)
	terms.Contact = p.contactFor(item, name.Example(), item.Pattern.Example())
	return terms
}

// contactFor gives an item with no contact, such as a generated one, that of the enforce which it holds off.
func (p Dated) contactFor(item *policy.Item, stack string, r rule.Rule) string {
	if item.Contact == "" && (item.Kind == policy.PolicyWaiver || item.Kind == policy.PolicyBaseline) {
		if enforce := p.Match(stack, r).Item(policy.PolicyEnforce); enforce != nil {
			return enforce.Contact
		}
	}
	return item.Contact
}

func (p Dated) stateOf(kind policy.Kind, end time.Time) string {
	noun := strings.ToUpper(kind.Noun()[:1]) + kind.Noun()[1:]
	if kind == "" {
		noun = "Waiver or baseline"
	}
	switch {
	case end.Equal(policy.Never()):
		return noun + " with no end"
	case end.After(p.On):
		return noun + " ends"
	default:
		return noun + " ended"
	}
}

// instant returns "" for never.
func instant(t time.Time) string {
	if t.Equal(policy.Never()) {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

func inState(state string) findings.Terms { return findings.Terms{State: state} }
