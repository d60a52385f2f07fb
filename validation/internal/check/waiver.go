package check

import "fmt"

// WaiverBlock is a waiver as it was written.
type WaiverBlock struct {
	Rule, Reason, Expires Value[string]
	Quiet                 Value[bool]
}

// FieldError is what is wrong with one field of a waiver.
type FieldError struct{ Field, Problem string }

func (e *FieldError) Error() string { return e.Field + " " + e.Problem }

// ParseWaiver refuses what is wrong with the known values.
func ParseWaiver(b WaiverBlock) (Item, *FieldError) {
	pattern, isPattern := ParsePattern(b.Rule.V)
	end, isDate := never, true
	if b.Expires.Is == Known {
		end, isDate = parseEnd(b.Expires.V)
	}
	switch {
	case b.Rule.Is != Unknown && !isPattern:
		return Item{}, &FieldError{"rule", fmt.Sprintf("is %.80q, and must be one pattern.\n\n%s", b.Rule.V, PatternSyntax)}
	case pattern.Excludes:
		return Item{}, &FieldError{"rule", fmt.Sprintf("is %.80q, an exclusion. A waiver must name what it waives.", b.Rule.V)}
	case b.Reason.Is != Unknown && plain(b.Reason.V) == "":
		return Item{}, &FieldError{"reason", "is blank. Say why the rule is waived."}
	case !isDate:
		return Item{}, &FieldError{"expires", fmt.Sprintf("is %.80q, %s %s", b.Expires.V, dateProblem(b.Expires.V), dateSyntax)}
	case b.Quiet.V && b.Expires.Is != Unknown && end.Equal(never):
		return Item{}, &FieldError{"quiet", "is true, but the waiver has no end, so the rule would never be seen again. Give expires a date."}
	}
	hasUnknown := b.Rule.Is == Unknown || b.Reason.Is == Unknown || b.Expires.Is == Unknown || b.Quiet.Is == Unknown
	return Item{Kind: BlockWaiver, Pattern: pattern, Reason: b.Reason.V, end: end, quiet: b.Quiet.V, hasUnknown: hasUnknown}, nil
}
