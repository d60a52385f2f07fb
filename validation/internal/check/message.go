package check

import (
	"cmp"
	"slices"
	"strings"
)

// UnknownText stands for a text that is not known yet.
const UnknownText = "(known after apply)"

// Message is an error or a warning, ready to print.
type Message struct {
	Severity        Severity
	Summary, Detail string
	// Rule is the one whose condition the CLI should quote, if any.
	Rule *Rule
}

// Messages words the errors and warnings among the verdicts, in order. Warnings that share
// a headline become one, because the CLI would show only the first of them.
func Messages(verdicts []Verdict) []Message {
	type draft struct {
		Message
		details, notes []string
	}
	var drafts []*draft
	warnings := map[string]*draft{}
	for i, v := range verdicts {
		severity := Warning
		if v.Outcome == Failed {
			severity = Error
		} else if v.Outcome != Warned && !v.failsSoon || v.Quiet {
			continue
		}
		headline := v.headline()
		d, merge := warnings[headline]
		if !merge || severity == Error {
			d = &draft{Message: Message{Severity: severity, Summary: headline, Rule: &verdicts[i].Rule}}
			drafts = append(drafts, d)
		}
		if severity == Warning {
			warnings[headline] = d
		}
		d.details = append(d.details, shown(v.Details))
		for _, note := range v.notes {
			if !slices.Contains(d.notes, note) {
				d.notes = append(d.notes, note)
			}
		}
	}

	messages := make([]Message, len(drafts))
	for i, d := range drafts {
		d.Detail = JoinParagraphs(append(d.details, d.notes...))
		messages[i] = d.Message
	}
	return messages
}

// headline is never blank, which the CLI would report as a bug in the provider.
// It ends in the code, because -compact-warnings shows nothing else.
func (v Verdict) headline() string {
	fallback := "Validation failed"
	if v.Outcome != Failed {
		fallback = "Validation warning"
	}
	summary := cmp.Or(shown(v.Summary), fallback)
	switch name, subject, _ := strings.Cut(v.Code.V, "@"); {
	case v.Code.Is == Unknown:
		return summary + " " + UnknownText
	case plain(subject) != "":
		return summary + " (" + name + "@" + oneLine(subject) + ")"
	case name != "":
		return summary + " (" + name + ")"
	default:
		return summary
	}
}

func shown(text Value[string]) string {
	if text.Is == Unknown {
		return UnknownText
	}
	return printable(text.V)
}

// JoinParagraphs puts a blank line between the paragraphs that are not empty.
func JoinParagraphs(paragraphs []string) string {
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
}
