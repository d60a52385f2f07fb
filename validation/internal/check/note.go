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
	spared := p.File.Enforce.ask(t, Failed).applies == yes || slices.ContainsFunc(r.steps, func(s step) bool { return s.applies == yes && s.outcome == Failed })
	var note string
	switch {
	case v.Severity == Warning && v.Outcome == Failed:
		note = "This warning is reported as an error because "
	case v.Severity == Error && v.Outcome == Warned:
		note = "This error is reported as a warning because "
	case v.Severity == Error && v.By.Setting != "":
		note = "This error is not reported as a warning because "
	case v.By.Waiver != nil && spared:
		note = "This warning is not reported as an error because "
	}
	if note != "" {
		notes = append(notes, note+p.because(v.By))
	}
	switch w := v.Waiver; {
	case w == nil || note != "" && w == v.By.Waiver:
	case p.inForce(w):
		notes = append(notes, "This rule matches "+p.describe(w))
	case v.Outcome == Failed:
		notes = append(notes, "This rule fails because its waiver has ended. It matches "+p.describe(w))
	default:
		notes = append(notes, "This warning's waiver has ended. It matches "+p.describe(w))
	}
	if v.Outcome == Failed && p.ask(Enforce, t).applies != yes {
		notes = append(notes, p.nearMisses(t, r)...)
	}
	return notes
}

// nearMisses tell why a setting that seems to let a rule pass does not.
func (p *Policy) nearMisses(t *target, r ruling) (notes []string) {
	switch here := p.askWaivers(p.File.Waivers, t); {
	case here.applies == yes:
		notes = append(notes, "VALIDATION_POLICY waives this rule, but the provider block sets errors_as_warnings to false, which shuts the environment out. "+
			"There the file's waiver only lifts the file's enforce.")
	case here.by.Waiver != nil || p.askWaivers(p.File.elsewhere, t).applies != yes:
	case p.Stack == "":
		notes = append(notes, "VALIDATION_POLICY waives this rule in some stacks, but VALIDATION_STACK is not set.")
	default:
		notes = append(notes, "VALIDATION_POLICY waives this rule in other stacks, but not in this one, "+quoted(p.Stack)+".")
	}
	if !p.fileEnforces(t) && slices.ContainsFunc(p.Waivers, func(w Waiver) bool { return p.mayCoverOnceKnown(&w, t) }) {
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

func (p *Policy) because(c Cause) string {
	switch {
	case c.Waiver != nil:
		return "it matches " + p.describe(c.Waiver)
	case c.Setting == PolicyEnforce:
		return "it matches enforce in VALIDATION_POLICY." + c.quotation()
	case c.Pattern == "":
		return c.Setting + " is true."
	default:
		return "it matches " + c.Setting + "." + c.quotation()
	}
}

func (p *Policy) describe(w *Waiver) string {
	which, when := quoted(w.Pattern.Text), "ends on "+w.end.Format(time.DateOnly+" at "+time.TimeOnly)+" UTC"
	if w.inFile {
		which += " in VALIDATION_POLICY"
	}
	switch left := w.end.Sub(p.Now); {
	case w.end.Equal(never):
		when = "has no end"
	case !p.inForce(w):
		when = strings.Replace(when, "ends", "ended", 1)
	case left <= day:
		when += " and has at most 1 day left"
	case p.endsSoon(w):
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
