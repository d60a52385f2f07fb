// Package findings holds what a command has found, and writes it as text, Markdown or JSON.
package findings

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/check"
)

// Finding is one row of a result. It has "" for what does not apply.
type Finding struct {
	Stack, Rule string
	Outcome     check.Outcome
	// Count is the number of rules that the row stands for, if that is its point.
	Count int
	*Terms
}

// Terms are what many findings can share: the state of a rule or an item, and what the item says.
type Terms struct {
	// State is in our own words, and goes on with the date if there is one.
	State string
	// These are in RFC 3339, and are "" for never.
	Expires, FailsFrom      string
	Reason, Contact, Source string
	// SparedBy is the kind of item, or the setting, that let a rule which fired pass.
	SparedBy check.Kind
	// caveat is in our own words, and goes on with the user's.
	caveat, caveatNames string
}

// In returns the terms with another state.
func (t Terms) In(state string) Terms {
	t.State = state
	return t
}

// But returns the terms with something that the reader must not miss. The text may go on with a few of the names.
func (t Terms) But(text string, names []string) Terms {
	t.caveat, t.caveatNames = text, strings.Join(few(slices.Sorted(slices.Values(names)), 3, func(name string) string { return name }), ", ")
	return t
}

// few returns the first names, and then the number of the others.
func few(names []string, most int, show func(string) string) (shown []string) {
	for _, name := range names[:min(most, len(names))] {
		shown = append(shown, show(name))
	}
	if len(names) > most {
		shown = append(shown, "and "+Count(len(names)-most, "other"))
	}
	return shown
}

// status is the state with its date.
func (t *Terms) status() string {
	return strings.TrimSpace(t.State + " " + Day(t.Expires))
}

// Day shortens an instant that is the start of a day.
func Day(instant string) string { return strings.TrimSuffix(instant, "T00:00:00Z") }

// Note qualifies a result. Its text is our own, and its names are the user's.
type Note struct {
	Text  string
	Names []string
}

// Result is what a command has found.
type Result struct {
	// Summary is in our own words, with a line for each thing that it says.
	Summary string
	// Problems are the policy's faults and doubts.
	Problems []string
	Notes    []Note
	// topics are in the order in which they are shown.
	topics   []*Topic
	findings map[*Topic][]Finding
	// terms holds each set of terms once, since a fleet can have a million findings.
	terms map[Terms]*Terms
}

// NewResult takes the topics in the order in which they are shown.
func NewResult(topics ...*Topic) *Result {
	return &Result{topics: topics, findings: map[*Topic][]Finding{}, terms: map[Terms]*Terms{}}
}

// Add takes a finding that has no terms yet.
func (r *Result) Add(topic *Topic, f Finding, terms Terms) {
	if f.Terms = r.terms[terms]; f.Terms == nil {
		f.Terms = new(terms)
		r.terms[terms] = f.Terms
	}
	r.findings[topic] = append(r.findings[topic], f)
}

// Note adds a note with its names in order, unless there are none.
func (r *Result) Note(text string, names []string) {
	if len(names) > 0 {
		r.Notes = append(r.Notes, Note{text, slices.Compact(slices.Sorted(slices.Values(names)))})
	}
}

// Of returns the findings of a topic.
func (r *Result) Of(topic *Topic) []Finding { return r.findings[topic] }

// Sort puts findings of one state together, the gravest first, and drops those that repeat.
func (r *Result) Sort() {
	gravity := []check.Outcome{check.Failed, check.Warned, check.Ignored}
	for topic, findings := range r.findings {
		slices.SortFunc(findings, func(a, b Finding) int {
			return cmp.Or(
				cmp.Compare(slices.Index(gravity, a.Outcome), slices.Index(gravity, b.Outcome)), a.compareHeading(b.Terms),
				strings.Compare(a.Stack, b.Stack), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Source, b.Source),
				cmp.Compare(a.Count, b.Count),
			)
		})
		r.findings[topic] = slices.Compact(findings)
	}
}

// compareHeading compares all but the source, which the text format gives in each row.
func (t *Terms) compareHeading(other *Terms) int {
	if t == other {
		return 0
	}
	return cmp.Or(
		strings.Compare(cmp.Or(t.Expires, "never"), cmp.Or(other.Expires, "never")), strings.Compare(t.State, other.State),
		strings.Compare(t.Reason, other.Reason), strings.Compare(t.Contact, other.Contact),
		strings.Compare(t.caveat, other.caveat), strings.Compare(t.caveatNames, other.caveatNames),
	)
}

// shownTopics are those that have findings.
func (r *Result) shownTopics() []*Topic {
	return slices.DeleteFunc(slices.Clone(r.topics), func(t *Topic) bool { return r.findings[t] == nil })
}

// Format writes a result that has been sorted. It takes a buffer, in which a failure to write shows later.
type Format func(io.Writer, *Result)

// Formats has each format under its name.
var Formats = map[string]Format{"text": WriteText, "markdown": writeMarkdown, "json": writeJSON}

// Count words a number of things whose plural ends in s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }
