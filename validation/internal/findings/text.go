package findings

import (
	"io"
	"strings"
	"unicode/utf8"

	"terraform-provider-validation/validation/internal/text"

	"github.com/mitchellh/go-wordwrap"
)

const (
	pageWidth = 100
	// A cell that is wider pushes only its own row out of line.
	widestColumn = 40
	noRoom       = "Left out for lack of room: %s. To see them all, use `--format json`."
)

// WriteText says what a run of findings shares once, above them, so that a row fits a terminal.
func WriteText(w io.Writer, r *Result) {
	say(w, "%s", r.Summary)
	for _, t := range r.Topics() {
		findings := r.findings[t]
		say(w, "\n%s (%d)\n%s", strings.ToUpper(t.heading), len(findings), t.advice)
		left := len(findings) - t.mostRows()
		findings = findings[:min(len(findings), t.mostRows())]
		stackWidth, ruleWidth := 0, 0
		for _, f := range findings {
			stackWidth, ruleWidth = max(stackWidth, widthFor(f.Stack)), max(ruleWidth, widthFor(f.Rule))
		}
		for i, f := range findings {
			if i == 0 || f.compareHeading(findings[i-1].Terms) != 0 {
				writeTerms(w, f)
			}
			row := pad(cell(f.Stack), stackWidth) + pad(cell(f.Rule), ruleWidth) + cell(f.Source)
			say(w, "    %s", strings.TrimRight(row, " "))
		}
		if left > 0 {
			say(w, "\n  "+noRoom, text.Count(left, "row"))
		}
	}
}

func writeTerms(w io.Writer, f Finding) {
	terms := f.status()
	if f.Reason != "" {
		terms += ": " + cell(f.Reason)
	}
	if f.Contact != "" {
		terms += " (contact: " + cell(f.Contact) + ")"
	}
	say(w, "")
	writeWrapped(w, "  ", terms)
	writeWrapped(w, "  ", strings.TrimSpace(f.Remark+" "+cell(f.RemarkNames)))
}

// widthFor includes the gap to the next column, unless the cell is empty.
func widthFor(cell string) int {
	if cell == "" {
		return 0
	}
	return min(utf8.RuneCountInString(cell), widestColumn) + 2
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-utf8.RuneCountInString(text), min(width, 2)))
}

// WriteNotes is for standard error, which has the notes in every format.
func WriteNotes(w io.Writer, notes []Note) {
	for _, n := range notes {
		say(w, "")
		writeWrapped(w, "", n.Text)
		writeWrapped(w, "  ", Harmless(strings.Join(n.Names, ", ")))
	}
}

// writeWrapped takes a text that is escaped already.
func writeWrapped(w io.Writer, indent, text string) {
	for line := range strings.Lines(wordwrap.WrapString(text, uint(pageWidth-len(indent)))) {
		say(w, "%s%s", indent, strings.TrimSpace(line))
	}
}
