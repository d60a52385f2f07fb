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
	summary := strings.TrimSpace(r.summary.V)
	if r.summary.Is == check.Unknown {
		summary = check.UnknownText
	}
	return findings.Finding{Stack: s.label(), Rule: cmp.Or(r.code.V, "summary:"+summary), Outcome: outcome}
}

// termsOf returns what an item says, where it stands, and its state on the policy's day.
func (p Policy) termsOf(item *check.Item) findings.Terms {
	terms := findings.Terms{Expires: instant(item.Until()), Reason: item.Reason, Contact: item.Contact, Source: item.Source.String()}
	switch {
	case item.Kind == check.FileEnforce && item.Source.File != "":
		return terms.In("In enforce")
	case item.Reason == "":
		return terms.In("In " + string(item.Kind))
	default:
		return terms.In(p.stateOf(item.Kind, item.Until()))
	}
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
