package check

import (
	"fmt"
	"time"
)

// WaiverBlock is a waiver as it was written.
type WaiverBlock struct {
	Rule, Reason, Expires Value[string]
	Quiet                 Value[bool]
}

// FieldError is what is wrong with one field of a waiver.
type FieldError struct{ Field, Problem string }

func (e *FieldError) Error() string { return e.Field + " " + e.Problem }

// ParseWaiver refuses the first thing that is wrong with the known values.
func ParseWaiver(b WaiverBlock) (Item, *FieldError) {
	pattern, ruleProblem := ParseInclusion(b.Rule.V)
	end, dateProblem := never, ""
	if b.Expires.Is == Known {
		end, dateProblem = ParseEnd(b.Expires.V)
	}
	w := Waiving(BlockWaiver, b.Reason.V, end, b.Quiet.V)
	w.Pattern = pattern
	w.hasUnknown = b.Rule.Is == Unknown || b.Reason.Is == Unknown || b.Expires.Is == Unknown || b.Quiet.Is == Unknown
	switch {
	case b.Rule.Is != Unknown && ruleProblem != "":
		return w, &FieldError{"rule", ruleProblem}
	case b.Reason.Is != Unknown && IsBlank(b.Reason.V):
		return w, &FieldError{"reason", "is blank. Say why the rule is waived."}
	case dateProblem != "":
		return w, &FieldError{"expires", dateProblem}
	case b.Quiet.V && b.Expires.Is != Unknown && w.End() == nil:
		return w, &FieldError{"quiet", QuietForever}
	default:
		return w, nil
	}
}

// QuietForever is what is wrong with the quiet of a waiver that has no end.
const QuietForever = "is true, but the waiver has no end, so the rule would never be seen again. Give expires a date."

// Waiving returns a waiver or a baseline that has no pattern yet.
func Waiving(kind Kind, reason string, end time.Time, quiet bool) Item {
	return Item{Kind: kind, Reason: reason, end: end, quiet: quiet}
}

// ParseInclusion reads a pattern in an item's rule. A problem completes a sentence that starts with the field's name.
func ParseInclusion(text string) (p Pattern, problem string) {
	p, ok := ParsePattern(text)
	if !ok {
		problem = fmt.Sprintf("is %.80q, and must be one pattern.\n\n%s", text, PatternSyntax)
	} else if p.Excludes {
		problem = fmt.Sprintf("is %.80q, an exclusion. It must name the rules that are meant.", text)
	}
	return p, problem
}
