package check

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// notes are the last paragraphs of a message. They tell what policy did to the rule,
// and what it would have done but for something that the reader may have overlooked.
func (p *Policy) notes(v Verdict, t *target, r record, ruled ruling) (notes []string) {
	spared := r.enforce.sure != nil || slices.ContainsFunc(ruled.steps, func(s step) bool { return s.applies == yes && s.outcome == Failed })
	var note string
	switch {
	case v.Severity == Warning && v.Outcome == Failed:
		note = "This warning is reported as an error because "
	case v.Severity == Error && v.Outcome == Warned:
		note = "This error is reported as a warning because "
	case v.Severity == Error && v.By.Setting != "":
		note = "This error is not reported as a warning because "
	case v.By.Item != nil && spared:
		note = "This warning is not reported as an error because "
	}
	if note != "" {
		notes = append(notes, note+p.because(v.By))
	}
	switch w := v.Waiver; {
	case w == nil || note != "" && w == v.By.Item:
	case w.inForce(p.Now):
		notes = append(notes, "This rule matches "+p.describe(w))
	case v.Outcome == Failed:
		notes = append(notes, "This rule fails because its waiver has ended. It matches "+p.describe(w))
	default:
		notes = append(notes, "This warning's waiver has ended. It matches "+p.describe(w))
	}
	if v.Outcome == Failed && r.settings[Enforce].applies != yes {
		notes = append(notes, p.nearMisses(t, r, ruled)...)
	}
	return notes
}

// nearMisses tell why a setting that seems to let a rule pass does not.
func (p *Policy) nearMisses(t *target, r record, ruled ruling) (notes []string) {
	waives := func(i *Item) bool { return i.Kind == FileWaiver && i.inForce(p.Now) && i.matches(t) == yes }
	mayWaive := func(w *Item) bool {
		return w.hasUnknown && w.inForce(p.Now) && (w.Pattern.Text == "" || w.matches(t) != no)
	}
	switch {
	case r.waiver.sure.inForce(p.Now):
		notes = append(notes, "VALIDATION_POLICY waives this rule, but the provider block sets errors_as_warnings to false, which shuts the environment out. "+
			"There the file's waiver only lifts the file's enforce.")
	case r.waiver.sure != nil || !slices.ContainsFunc(p.File.Items, waives):
	case p.Stack == "":
		notes = append(notes, "VALIDATION_POLICY waives this rule in some stacks, but VALIDATION_STACK is not set.")
	default:
		notes = append(notes, "VALIDATION_POLICY waives this rule in other stacks, but not in this one, "+quoted(p.Stack)+".")
	}
	if !r.fileEnforces(p.Now) && slices.ContainsFunc(p.Waivers, mayWaive) {
		notes = append(notes, "A waiver that may cover this rule has an unknown value, so it waives nothing in this plan.")
	}
	if ruled.distrusted != "" {
		notes = append(notes, "This rule matches "+ruled.distrusted+", but that list has an unknown item, which may be an exclusion. "+
			"Only a resource is sure to be checked again once the item is known, so the list does not count here.")
	}
	return notes
}

var wouldHave = map[Outcome]string{
	Failed:  "would have made this an error",
	Warned:  "would have made this a warning",
	Ignored: "would have dropped this warning",
}

// hiddenNotes judges a rule again with each hidden variable in its argument's place.
// A list that has no pattern for the rule was not meant to change it, and is left out.
func (p *Policy) hiddenNotes(t *target, r record, actual Outcome) (notes []string) {
	for _, variable := range p.Hidden {
		other := r
		other.settings[variable.Role] = variable.Role.ask(variable.Setting, t)
		by, outcome := other.settings[variable.Role].by, other.ruleOn(p.Now).outcome
		if _, isList := variable.Setting.(List); outcome != actual && (!isList || by.Pattern != "") {
			notes = append(notes, fmt.Sprintf("%s %s, but the provider block sets %s, which hides that variable.%s",
				by.Setting, wouldHave[outcome], strings.Join(variable.Arguments, " and "), by.quotation()))
		}
	}
	return notes
}

func (p *Policy) because(c Cause) string {
	switch {
	case c.Setting == string(FileEnforce):
		return "it matches enforce in VALIDATION_POLICY." + c.quotation()
	case c.Item != nil:
		return "it matches " + p.describe(c.Item)
	case c.Pattern == "":
		return c.Setting + " is true."
	default:
		return "it matches " + c.Setting + "." + c.quotation()
	}
}

func (p *Policy) describe(w *Item) string {
	which, when := quoted(w.Pattern.Text), "ends on "+w.end.Format(time.DateOnly+" at "+time.TimeOnly)+" UTC"
	if w.Kind == FileWaiver {
		which += " in VALIDATION_POLICY"
	}
	switch left := w.end.Sub(p.Now); {
	case w.end.Equal(never):
		when = "has no end"
	case !w.inForce(p.Now):
		when = strings.Replace(when, "ends", "ended", 1)
	case left <= day:
		when += " and has at most 1 day left"
	case left <= noticePeriod:
		when += fmt.Sprintf(" and has %d days left", (left+day-1)/day)
	}
	return fmt.Sprintf("the waiver for %s, which %s. Reason: %s", which, when, printable(Excerpt(w.Reason)))
}

func (c Cause) quotation() string {
	if c.Pattern == "" {
		return ""
	}
	return " The pattern that matched is " + quoted(c.Pattern) + "."
}
