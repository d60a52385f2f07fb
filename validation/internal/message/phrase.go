package message

import (
	"fmt"
	"time"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

func (e explanation) because(c policy.Cause) string {
	switch {
	case c.Setting == string(policy.PolicyEnforce):
		return e.enforcedBy(c.Item)
	case c.Item != nil:
		return "it matches " + e.describe(c.Item)
	case c.Pattern == "":
		return c.Setting + " is true."
	default:
		return "it matches " + c.Setting + "." + quotation(c.Pattern)
	}
}

func (e explanation) enforcedBy(item *policy.Item) string {
	stack := " This stack is " + text.Quoted(e.stack.Name) + ", and its own settings cannot let the rule pass."
	if e.stack.Name == "" {
		stack = " VALIDATION_STACK is not set, so enforce applies here whichever stacks it names. " +
			"The stack's own settings cannot let the rule pass."
	}
	return "it matches enforce in VALIDATION_POLICY." + quotation(item.Pattern.Text) + stack + whereabouts(item)
}

func (e explanation) describe(item *policy.Item) string {
	which, when := text.Quoted(item.Pattern.Text), "ends on "+e.deadline(item.End)
	if item.Kind != policy.BlockWaiver {
		which += " in VALIDATION_POLICY"
	}
	if item.End.Equal(policy.Never()) {
		when = "has no end"
	} else if !item.InForce(e.stack.Now) {
		when = "ended on " + item.End.Format(instantLayout)
	}
	reason := text.Printable(text.Excerpt(item.Reason))
	return fmt.Sprintf("the %s for %s, which %s. Reason: %s%s", item.Kind.Noun(), which, when, reason, whereabouts(item))
}

const instantLayout = time.DateOnly + " at " + time.TimeOnly + " UTC"

func (e explanation) deadline(instant time.Time) string {
	const day = 24 * time.Hour
	switch date, left := instant.Format(instantLayout), instant.Sub(e.stack.Now); {
	case left <= day:
		return date + " and has at most 1 day left"
	case policy.IsSoon(instant, e.stack.Now):
		return fmt.Sprintf("%s and has %d days left", date, (left+day-1)/day)
	default:
		return date
	}
}

// whereabouts are the lines that tell where an item of the policy stands, and whom to ask about it.
func whereabouts(item *policy.Item) (lines string) {
	if item.Source.Line > 0 {
		lines = fmt.Sprintf("\nSource: %s, line %d", text.OneLine(item.Source.File), item.Source.Line)
	}
	if item.Contact != "" {
		lines += "\nContact: " + text.OneLine(text.Excerpt(item.Contact))
	}
	return lines
}

func quotation(pattern string) string {
	if pattern == "" {
		return ""
	}
	return " The pattern that matched is " + text.Quoted(pattern) + "."
}
