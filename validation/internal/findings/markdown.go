package findings

import (
	"io"
	"slices"
	"strings"
)

// markdownBudget is for the rows and the notes. With our own sentences a result
// stays under 60,000 bytes, and so within the 65,536 that a comment on GitHub holds.
const markdownBudget = 55_000

type column struct {
	heading string
	field   func(Finding) string
}

// columns are few, because a comment is narrow.
var columns = []column{
	{"Stack", func(f Finding) string { return codeSpan(f.Stack) }},
	{"Rule", func(f Finding) string { return codeSpan(f.Rule) }},
	{"State", func(f Finding) string { return strings.TrimSuffix(f.status()+": "+codeSpan(f.Reason), ": ") }},
	{"Source and contact", func(f Finding) string { return strings.TrimSpace(codeSpan(f.Source) + " " + codeSpan(f.Contact)) }},
}

// writeMarkdown repeats the notes, since the reader of a comment does not see standard error.
func writeMarkdown(w io.Writer, r *Result) {
	say(w, "**%s**", r.Summary)
	left := markdownBudget
	for _, n := range r.Notes {
		const most = 5
		var names []string
		for _, name := range n.Names[:min(most, len(n.Names))] {
			names = append(names, codeSpan(name))
		}
		if len(n.Names) > most {
			names = append(names, "and "+Count(len(n.Names)-most, "other"))
		}
		left -= len(strings.Join(names, ", "))
		say(w, "\n> %s %s", n.Text, strings.Join(names, ", "))
	}
	topics := r.shownTopics()
	for i, t := range topics {
		say(w, "\n### %s (%d)\n\n%s\n", t.heading, len(r.findings[t]), t.advice)
		// Each table gets an even share of what is left, so that a long one hides no other.
		left -= writeTable(w, r.findings[t], left/(len(topics)-i))
	}
}

// writeTable leaves out the columns that are empty, and returns the size of its rows.
func writeTable(w io.Writer, findings []Finding, budget int) (size int) {
	shown := slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return !slices.ContainsFunc(findings[:min(len(findings), budget)], func(f Finding) bool { return c.field(f) != "" })
	})
	row := func(text func(column) string) (row string) {
		for _, c := range shown {
			row += "| " + text(c) + " "
		}
		return row + "|"
	}
	say(w, "%s\n%s", row(func(c column) string { return c.heading }), row(func(column) string { return "---" }))
	for i, f := range findings {
		text := row(func(c column) string { return c.field(f) })
		if size+len(text)+1 > budget {
			say(w, "\nLeft out for lack of room: %s. The formats text and json have them all.", Count(len(findings)-i, "row"))
			break
		}
		size += len(text) + 1
		say(w, "%s", text)
	}
	return size
}

// codeSpan keeps a user's text from being markup, a link or a mention. A pipe ends a cell even
// there. Renderers disagree on a backslash before an escaped one, so a word joiner parts the two.
func codeSpan(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(cell(text), `\|`, "\\\u2060|"), "|", `\|`)
	fence, padding := "`", ""
	for strings.Contains(text, fence) {
		fence, padding = fence+"`", " "
	}
	if text == "" {
		return ""
	}
	return fence + padding + text + padding + fence
}
