package findings

import (
	"io"
	"math"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/text"
)

// headings are few, because a comment is narrow.
var headings = []string{"Stack", "Rule", "State", "Source and contact"}

// pipesEscaped is for a cell, which a pipe ends even in a code span. Renderers
// disagree on a backslash before an escaped pipe, so a word joiner parts the two.
var pipesEscaped = strings.NewReplacer(`\|`, "\\\u2060\\|", "|", `\|`)

type table struct {
	rows [][]string
	size int
}

// writeTable leaves out the columns that are empty, and returns the size of its rows.
func writeTable(w io.Writer, topic *Topic, findings []Finding, budget int) (size int) {
	var t table
	// If not all fit, the longest runs of like findings are cut first. So a wide change hides no other.
	for _, mostInRun := range []int{math.MaxInt, 100, 20, 5, 1} {
		var fits bool
		t, fits = newTable(topic, findings[:min(len(findings), topic.mostRows())], mostInRun, budget)
		if fits {
			break
		}
	}
	for _, cells := range slices.Concat([][]string{headings, slices.Repeat([]string{"---"}, len(headings))}, t.rows) {
		var shown []string
		for column, text := range cells {
			if slices.ContainsFunc(t.rows, func(cells []string) bool { return cells[column] != "" }) {
				shown = append(shown, text)
			}
		}
		say(w, "| %s |", strings.Join(shown, " | "))
	}
	if left := len(findings) - len(t.rows); left > 0 {
		say(w, "\n"+noRoom, text.Count(left, "row"))
	}
	return t.size
}

func newTable(topic *Topic, findings []Finding, mostInRun, budget int) (t table, fits bool) {
	inRun := 0
	for i, f := range findings {
		inRun++
		if i == 0 || f.compareHeading(findings[i-1].Terms) != 0 {
			inRun = 1
		}
		if inRun > mostInRun {
			continue
		}
		where := strings.TrimSpace(codeSpan(f.Source) + " " + codeSpan(f.Contact))
		cells := []string{codeSpan(f.Stack), codeSpan(f.Rule), stateCell(f), where}
		// Long terms stand once, so that the eye finds where they change. But each row must say how much to delete.
		if inRun > 1 && f.Reason+f.Remark != "" && topic != Unneeded {
			cells[2], cells[3] = "as above", codeSpan(f.Source)
		}
		size := len("|\n")
		for column := range cells {
			cells[column] = pipesEscaped.Replace(cells[column])
			size += len(cells[column]) + len("  |")
		}
		if t.size+size > budget {
			return t, false
		}
		t.rows = append(t.rows, cells)
		t.size += size
	}
	return t, true
}

func stateCell(f Finding) string {
	state := strings.TrimSuffix(f.status()+": "+codeSpan(f.Reason), ": ")
	if f.Remark == "" {
		return state
	}
	return strings.TrimSpace(state + ". **" + f.Remark + "** " + codeSpan(f.RemarkNames))
}
