package check

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// notes are the last paragraphs of a message. They tell what policy did to the rule,
// and what it would have done but for something that the reader may have overlooked.
func (p *Policy) notes(v Verdict, t *target, r ruling) (notes []string) {
	switch {
	case v.Severity == Warning && v.Outcome == Failed:
		notes = append(notes, "This warning is reported as an error because "+v.By.because())
	case v.Severity == Error && v.Outcome == Warned:
		notes = append(notes, "This error is reported as a warning because "+v.By.because())
	case v.Severity == Error && v.By.Setting != "":
		notes = append(notes, "This error is not reported as a warning because "+v.By.because())
	case v.By.Waiver != nil:
		notes = append(notes, "This warning is not reported as an error because "+v.By.because())
	}
	if v.Outcome != Failed || p.ask(Enforce, t).applies == yes {
		return notes
	}
	if v.Waiver != nil {
		notes = append(notes, "This rule fails because its waiver has ended. It matches "+v.Waiver.describe("ended"))
	}
	if slices.ContainsFunc(p.Waivers, func(w Waiver) bool { return p.mayCoverOnceKnown(&w, t) }) {
		notes = append(notes, "A waiver that may cover this rule has an unknown value, so it waives nothing in this plan.")
	}
	if r.distrusted != "" {
		notes = append(notes, "This rule matches "+r.distrusted+", but that list has an unknown item, which may be an exclusion. "+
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
func (p *Policy) hiddenNotes(t *target, actual Outcome, when Moment) (notes []string) {
	for _, variable := range p.Hidden {
		other := *p
		other.Settings[variable.Role] = variable.Setting
		by, outcome := other.ask(variable.Role, t).by, other.ruleOn(t, when).outcome
		if _, isList := variable.Setting.(List); outcome != actual && (!isList || by.Pattern != "") {
			notes = append(notes, fmt.Sprintf("%s %s, but the provider block sets %s, which hides that variable.%s",
				by.Setting, wouldHave[outcome], strings.Join(variable.Arguments, " and "), by.quotation()))
		}
	}
	return notes
}

func (c Cause) because() string {
	switch {
	case c.Waiver != nil:
		return "it matches " + c.Waiver.describe("ends")
	case c.Pattern == "":
		return c.Setting + " is true."
	default:
		return "it matches " + c.Setting + "." + c.quotation()
	}
}

func (w *Waiver) describe(verb string) string {
	when := "has no end"
	if end, ends := w.End(); ends {
		when = verb + " on " + end.Format(time.DateOnly+" at "+time.TimeOnly) + " UTC"
	}
	return fmt.Sprintf("the waiver for %s, which %s. Reason: %s", quoted(w.Pattern.Text), when, printable(Excerpt(w.Reason)))
}

func (c Cause) quotation() string {
	if c.Pattern == "" {
		return ""
	}
	return " The pattern that matched is " + quoted(c.Pattern) + "."
}
