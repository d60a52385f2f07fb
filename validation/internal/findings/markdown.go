package findings

import (
	"io"
	"strings"

	"terraform-provider-validation/validation/internal/text"
)

// markdownBudget is for the rows and the notes. With our own sentences a result
// stays under 60,000 bytes, and so within the 65,536 that a comment on GitHub holds.
const markdownBudget = 55_000

// writeMarkdown repeats the problems and the notes, since the reader of a comment does not see standard error.
func writeMarkdown(w io.Writer, r *Result) {
	say(w, "**%s**", strings.ReplaceAll(r.Summary, "\n", " "))
	left := markdownBudget
	for _, n := range r.Notes {
		most := 5
		if left < markdownBudget/2 {
			most = 1 // A name can take 1,200 bytes.
		}
		names := text.Few(n.Names, most, codeSpan)
		left -= len(n.Text) + len(names)
		say(w, "\n> %s %s", n.Text, names)
	}
	left -= writeProblems(w, r.Problems, left/2)
	topics := r.Topics()
	for i, t := range topics {
		say(w, "\n### %s (%d)\n\n%s\n", t.heading, len(r.findings[t]), t.advice)
		// Each table gets an even share of what is left, so that a long one hides no other.
		left -= writeTable(w, t, r.findings[t], left/(len(topics)-i))
	}
	say(w, "") // In a job summary, the next command's first line would otherwise join the last table.
}

func writeProblems(w io.Writer, problems []string, budget int) (size int) {
	if problems != nil {
		say(w, "\n### Faults and doubts in the policy (%d)\n", len(problems))
	}
	for i, problem := range problems {
		item := "- " + fenced(Harmless(text.Cut(problem, 1000)))
		if size+len(item)+1 > budget {
			say(w, "\nLeft out for lack of room: %d. Standard error has them all.", len(problems)-i)
			break
		}
		size += len(item) + 1
		say(w, "%s", item)
	}
	return size
}

// codeSpan keeps a user's text from being markup, a link or a mention.
func codeSpan(text string) string { return fenced(cell(text)) }

// fenced parts a long run of backticks, since GitHub knows no fence of more than 80.
func fenced(code string) string {
	if code == "" {
		return ""
	}
	run := strings.Repeat("`", 40)
	code = strings.ReplaceAll(code, run, run+text.WordJoiner)
	fence, padding := "`", ""
	for strings.Contains(code, fence) {
		fence, padding = fence+"`", " "
	}
	return fence + padding + code + padding + fence
}
