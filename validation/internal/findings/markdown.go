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
	{"State", stateCell},
	{"Source and contact", func(f Finding) string { return strings.TrimSpace(codeSpan(f.Source) + " " + codeSpan(f.Contact)) }},
}

func stateCell(f Finding) string {
	state := strings.TrimSuffix(f.status()+": "+codeSpan(f.Reason), ": ")
	if f.caveat == "" {
		return state
	}
	return strings.TrimSpace(state + ". **" + f.caveat + "** " + codeSpan(f.caveatNames))
}

// writeMarkdown repeats the problems and the notes, since the reader of a comment does not see standard error.
func writeMarkdown(w io.Writer, r *Result) {
	say(w, "**%s**", strings.ReplaceAll(r.Summary, "\n", " "))
	left := markdownBudget - writeProblems(w, r.Problems, markdownBudget/3)
	for _, n := range r.Notes {
		// A name takes at most 1,200 bytes, and there are few notes.
		names := strings.Join(few(n.Names, 5, codeSpan), ", ")
		left -= len(n.Text) + len(names)
		say(w, "\n> %s %s", n.Text, names)
	}
	topics := r.shownTopics()
	for i, t := range topics {
		say(w, "\n### %s (%d)\n\n%s\n", t.heading, len(r.findings[t]), t.advice)
		// Each table gets an even share of what is left, so that a long one hides no other.
		left -= writeTable(w, r.findings[t], left/(len(topics)-i))
	}
}

// writeProblems returns the size of its list.
func writeProblems(w io.Writer, problems []string, budget int) (size int) {
	if problems != nil {
		say(w, "\n### Faults and doubts in the policy (%d)\n", len(problems))
	}
	for i, problem := range problems {
		item := "- " + fenced(Harmless(cut(problem, 1000)))
		if size+len(item)+1 > budget {
			say(w, "\nLeft out for lack of room: %d. Standard error has them all.", len(problems)-i)
			break
		}
		size += len(item) + 1
		say(w, "%s", item)
	}
	return size
}

// writeTable leaves out the columns that are empty, and returns the size of its rows.
func writeTable(w io.Writer, findings []Finding, budget int) (size int) {
	shown := slices.DeleteFunc(slices.Clone(columns), func(c column) bool {
		return !slices.ContainsFunc(findings[:min(len(findings), budget)], func(f Finding) bool { return c.field(f) != "" })
	})
	row := func(text func(column) string) (row string) {
		for _, c := range shown {
			row += "| " + pipesEscaped.Replace(text(c)) + " "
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

// pipesEscaped is for a cell, which a pipe ends even in a code span. Renderers
// disagree on a backslash before an escaped pipe, so a word joiner parts the two.
var pipesEscaped = strings.NewReplacer(`\|`, "\\\u2060\\|", "|", `\|`)

// codeSpan keeps a user's text from being markup, a link or a mention.
func codeSpan(text string) string { return fenced(cell(text)) }

func fenced(text string) string {
	fence, padding := "`", ""
	for strings.Contains(text, fence) {
		fence, padding = fence+"`", " "
	}
	if text == "" {
		return ""
	}
	return fence + padding + text + padding + fence
}
