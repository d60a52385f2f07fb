package check

import (
	"fmt"
	"strings"
	"time"
)

var wouldHave = map[Severity]string{
	Error:   "would have made this an error",
	Warning: "would have made this a warning",
	Ignored: "would have dropped this warning",
}

// notes are the last paragraphs of a message. They tell what policy did to the rule,
// and what it would have done but for something that the reader may have overlooked.
func (v Verdict) notes() []string {
	var notes []string
	switch {
	case v.Severity == Warning && v.Outcome == Error:
		notes = append(notes, "This warning is reported as an error because "+v.By.because())
	case v.Severity == Error && v.Outcome == Warning:
		notes = append(notes, "This error is reported as a warning because "+v.By.because())
	case v.Severity == Error && v.By.Setting != "":
		notes = append(notes, "This error is not reported as a warning because "+v.By.because())
	case v.By.Waiver != nil:
		notes = append(notes, "This warning is not reported as an error because "+v.By.because())
	}
	if v.Ended != nil {
		notes = append(notes, "This rule fails because its waiver has ended. It matches "+v.Ended.describe("ended"))
	}
	for _, m := range v.missed {
		notes = append(notes, fmt.Sprintf("%s %s, but the provider block sets %s, which hides that variable.%s",
			m.by.Setting, wouldHave[m.outcome], strings.Join(m.hiddenBy, " and "), m.by.quotation()))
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
	return fmt.Sprintf("the waiver for \"%s\", which %s. Reason: %s", oneLine(w.Pattern.Text), when, printable(w.Reason.V))
}

func (c Cause) quotation() string {
	if c.Pattern == "" {
		return ""
	}
	return ` The pattern that matched is "` + oneLine(c.Pattern) + `".`
}
