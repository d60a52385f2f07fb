package command

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/mitchellh/go-wordwrap"

	"terraform-provider-validation/validation/internal/check"
)

const (
	pageWidth = 100
	// A cell that is wider pushes only its own row out of line.
	widestColumn = 40
)

// writeText says what a run of findings shares once, above them, so that a row fits a terminal.
func writeText(w io.Writer, r *result) {
	say(w, "%s", r.summary)
	for _, t := range r.topics {
		findings := r.findings[t]
		if findings == nil {
			continue
		}
		say(w, "\n%s (%d)\n%s", strings.ToUpper(t.heading), len(findings), t.advice)
		stackWidth, ruleWidth := columnWidth(findings, stackOf), columnWidth(findings, ruleOf)
		for i, f := range findings {
			if i == 0 || !f.sharesTerms(findings[i-1]) {
				writeTerms(w, f)
			}
			row := pad(cell(f.stack), stackWidth) + pad(cell(f.rule), ruleWidth) + cell(f.source)
			say(w, "    %s", strings.TrimRight(row, " "))
		}
	}
}

func stackOf(f *finding) string { return f.stack }
func ruleOf(f *finding) string  { return f.rule }

func (f *finding) sharesTerms(other *finding) bool {
	return f.state == other.state && f.expires == other.expires && f.reason == other.reason && f.contact == other.contact
}

func writeTerms(w io.Writer, f *finding) {
	terms := f.status()
	if f.reason != "" {
		terms += ": " + cell(f.reason)
	}
	if f.contact != "" {
		terms += " (contact: " + cell(f.contact) + ")"
	}
	say(w, "")
	writeWrapped(w, "  ", terms)
}

// columnWidth includes the gap to the next column, and is 0 for a column that is empty.
func columnWidth(findings []*finding, field func(*finding) string) (width int) {
	for _, f := range findings {
		if length := utf8.RuneCountInString(field(f)); length > 0 {
			width = max(width, min(length, widestColumn)+2)
		}
	}
	return width
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-utf8.RuneCountInString(text), min(width, 2)))
}

func writeNotes(w io.Writer, notes []note) {
	for _, n := range notes {
		say(w, "")
		writeWrapped(w, "", n.text)
		writeWrapped(w, "  ", harmless(strings.Join(n.names, ", ")))
	}
}

// writeWrapped looks at each line again, since wrapping can bring any word to the start of one.
func writeWrapped(w io.Writer, indent, text string) {
	for line := range strings.Lines(wordwrap.WrapString(text, uint(pageWidth-len(indent)))) {
		say(w, "%s%s", indent, harmless(line))
	}
}

// harmless keeps a user's text on its line, and from acting on a terminal or on GitHub's
// runner, which takes :: at the start of a line and ##[ anywhere for a command.
func harmless(text string) string {
	text = strings.ReplaceAll(check.Escaped(strings.TrimSpace(text)), "##[", `##\x5b`)
	if rest, found := strings.CutPrefix(text, "::"); found {
		return `\x3a:` + rest
	}
	return text
}

// cell bounds a user's text. The JSON format has all of it.
func cell(text string) string {
	const most = 200
	if utf8.RuneCountInString(text) > most {
		text = string([]rune(text)[:most]) + "..."
	}
	return harmless(text)
}
