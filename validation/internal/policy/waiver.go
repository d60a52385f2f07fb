package policy

import (
	"slices"

	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

type WaiverBlock struct {
	Rule, Reason, Expires rule.Value[string]
	Quiet                 rule.Value[bool]
}

const QuietForever = "is true, but the waiver has no end, so the rule would never be seen again. Give expires a date."

// ParseWaiver names the first field whose known value is wrong, and completes a sentence that starts with it.
func ParseWaiver(b WaiverBlock) (w Item, field, problem string) {
	pattern, ruleProblem := ParseInclusion(b.Rule.V)
	end, dateProblem := never, ""
	if b.Expires.Is == rule.Known {
		end, dateProblem = ParseEnd(b.Expires.V)
	}
	w = Item{Kind: BlockWaiver, Pattern: pattern, Reason: b.Reason.V, End: end, Quiet: b.Quiet.V}
	w.HasUnknown = slices.Contains([]rule.Presence{b.Rule.Is, b.Reason.Is, b.Expires.Is, b.Quiet.Is}, rule.Unknown)
	switch {
	case b.Rule.Is != rule.Unknown && ruleProblem != "":
		return w, "rule", ruleProblem
	case b.Reason.Is != rule.Unknown && text.IsBlank(b.Reason.V):
		return w, "reason", "is blank. Say why the rule is waived."
	case dateProblem != "":
		return w, "expires", dateProblem
	case b.Quiet.V && b.Expires.Is != rule.Unknown && end.Equal(never):
		return w, "quiet", QuietForever
	default:
		return w, "", ""
	}
}
