package check

// This file words the settings and the dates that notes speak of.

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

func (p *Policy) because(c Cause) string {
	switch {
	case c.Setting == string(FileEnforce):
		stack := " This stack is " + quoted(p.Stack) + ", and its own settings cannot let the rule pass."
		if p.Stack == "" {
			stack = " VALIDATION_STACK is not set, so enforce applies here whichever stacks it names. " +
				"The stack's own settings cannot let the rule pass."
		}
		return "it matches enforce in VALIDATION_POLICY." + c.quotation() + stack + c.Item.whereabouts()
	case c.Item != nil:
		return "it matches " + p.describe(c.Item)
	case c.Pattern == "":
		return c.Setting + " is true."
	default:
		return "it matches " + c.Setting + "." + c.quotation()
	}
}

// describe takes a waiver or a baseline.
func (p *Policy) describe(item *Item) string {
	which, when := quoted(item.Pattern.Text), "ends on "+p.deadline(item.end)
	if item.Kind != BlockWaiver {
		which += " in VALIDATION_POLICY"
	}
	if item.end.Equal(never) {
		when = "has no end"
	} else if !item.InForce(p.Now) {
		when = "ended on " + item.end.Format(instantLayout)
	}
	reason := printable(Excerpt(item.Reason))
	return fmt.Sprintf("the %s for %s, which %s. Reason: %s%s", item.Kind.Noun(), which, when, reason, item.whereabouts())
}

const instantLayout = time.DateOnly + " at " + time.TimeOnly + " UTC"

// deadline words an instant to come.
func (p *Policy) deadline(instant time.Time) string {
	switch text, left := instant.Format(instantLayout), instant.Sub(p.Now); {
	case left <= day:
		return text + " and has at most 1 day left"
	case p.isSoon(instant):
		return fmt.Sprintf("%s and has %d days left", text, (left+day-1)/day)
	default:
		return text
	}
}

// whereabouts are the lines that tell where an item of the policy file stands, and whom to ask about it.
func (i *Item) whereabouts() (lines string) {
	if i.Source.Line > 0 {
		lines = fmt.Sprintf("\nSource: %s, line %d", oneLine(i.Source.File), i.Source.Line)
	}
	if i.Contact != "" {
		lines += "\nContact: " + oneLine(Excerpt(i.Contact))
	}
	return lines
}

func (c Cause) quotation() string {
	if c.Pattern == "" {
		return ""
	}
	return " The pattern that matched is " + quoted(c.Pattern) + "."
}

// shortList keeps a note short, however many names it could give.
type shortList struct {
	names   []string
	hasMore bool
}

// add reports whether it is worth looking for more names.
func (l *shortList) add(name string) bool {
	const most = 3
	switch {
	case slices.Contains(l.names, name):
	case len(l.names) == most:
		l.hasMore = true
	default:
		l.names = append(l.names, name)
	}
	return !l.hasMore
}

func (l *shortList) String() string {
	if l.hasMore {
		return strings.Join(l.names, ", ") + " and more"
	}
	return strings.Join(l.names, ", ")
}
