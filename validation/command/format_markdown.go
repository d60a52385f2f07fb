package command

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
	field   func(*finding) string
}

// columns are few, because a comment is narrow.
var columns = []column{
	{"Stack", func(f *finding) string { return codeSpan(f.stack) }},
	{"Rule", func(f *finding) string { return codeSpan(f.rule) }},
	{"State", func(f *finding) string { return strings.TrimSuffix(f.status()+": "+codeSpan(f.reason), ": ") }},
	{"Source and contact", func(f *finding) string { return strings.TrimSpace(codeSpan(f.source) + " " + codeSpan(f.contact)) }},
}

// writeMarkdown repeats the notes, since the reader of a comment does not see standard error.
func writeMarkdown(w io.Writer, r *result) {
	say(w, "**%s**", r.summary)
	left := markdownBudget
	for _, n := range r.notes {
		const most = 5
		var names []string
		for _, name := range n.names[:min(most, len(n.names))] {
			names = append(names, codeSpan(name))
		}
		if len(n.names) > most {
			names = append(names, "and "+count(len(n.names)-most, "other"))
		}
		left -= len(strings.Join(names, ", "))
		say(w, "\n> %s %s", n.text, strings.Join(names, ", "))
	}
	topics := slices.DeleteFunc(slices.Clone(r.topics), func(t *topic) bool { return r.findings[t] == nil })
	for i, t := range topics {
		say(w, "\n### %s (%d)\n\n%s\n", t.heading, len(r.findings[t]), t.advice)
		// Each table gets an even share of what is left, so that a long one hides no other.
		left -= writeTable(w, r.findings[t], left/(len(topics)-i))
	}
}

// writeTable leaves out the columns that are empty, and returns the size of its rows.
func writeTable(w io.Writer, findings []*finding, budget int) (size int) {
	shown := slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return !slices.ContainsFunc(findings[:min(len(findings), budget)], func(f *finding) bool { return c.field(f) != "" })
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
			say(w, "\nLeft out for lack of room: %s. The formats text and json have them all.", count(len(findings)-i, "row"))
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
