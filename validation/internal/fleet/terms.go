package fleet

// This file puts rules and items in the words of a finding.

import (
	"cmp"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

// Policy is a policy's items, and the day by which their dates are read.
type Policy struct {
	check.File
	On time.Time
	// IsGiven tells a policy with no items from none at all.
	IsGiven bool
}

// about names a rule as a pattern would: by its code, or else by its summary.
func (s *stack) about(r rule, outcome check.Outcome) findings.Finding {
	summary := strings.TrimSpace(r.summary)
	if r.summaryIsUnknown {
		summary = check.UnknownText
	}
	return findings.Finding{Stack: s.label(), Rule: cmp.Or(r.code, "summary:"+summary), Outcome: outcome}
}

// aboutItem takes one of the names in the item's stack.
func aboutItem(item *check.Item, s check.StackPattern) findings.Finding {
	return findings.Finding{Stack: s.Text, Rule: item.Pattern.Text}
}

// termsOf returns what an item says, where it stands, and its state on the policy's day.
func (p Policy) termsOf(item *check.Item) findings.Terms {
	terms := findings.Terms{Expires: instant(item.Until()), Reason: item.Reason, Contact: item.Contact, Source: item.Source.Where()}
	switch {
	case item.Kind == check.FileEnforce && item.Source.File != "":
		return terms.In("In enforce")
	case item.Reason == "":
		return terms.In("In " + string(item.Kind))
	default:
		return terms.In(p.stateOf(item.Kind, item.Until()))
	}
}

// termsFor is termsOf an item that has to do with one rule of a stack.
func (p Policy) termsFor(item *check.Item, s *stack, r rule) findings.Terms {
	terms := p.termsOf(item)
	terms.Contact = p.contactFor(item, s.name, r.core())
	return terms
}

// contactFor gives an item with no contact, as those of a generated baseline are, that of the enforce which it holds off.
func (p Policy) contactFor(item *check.Item, stack string, rule check.Rule) string {
	if item.Contact == "" && (item.Kind == check.FileWaiver || item.Kind == check.FileBaseline) {
		if enforce := p.Prospect(stack, rule).Enforce(); enforce != nil {
			return enforce.Contact
		}
	}
	return item.Contact
}

// stateOf words a waiver or a baseline.
func (p Policy) stateOf(kind check.Kind, end time.Time) string {
	noun := strings.ToUpper(kind.Noun()[:1]) + kind.Noun()[1:]
	if kind == "" {
		noun = "Waiver or baseline"
	}
	switch {
	case end.Equal(check.Never()):
		return noun + " with no end"
	case end.After(p.On):
		return noun + " ends"
	default:
		return noun + " ended"
	}
}

// instant returns "" for never.
func instant(t time.Time) string {
	if t.Equal(check.Never()) {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

func in(state string) findings.Terms { return findings.Terms{State: state} }
