// Package findings holds what a command has found, and writes it as text, Markdown or JSON.
package findings

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

// Finding is one row of a result. It has "" for what does not apply.
type Finding struct {
	Stack, Rule string
	Outcome     policy.Outcome
	// Count is the number of rules that the row stands for, if that is its point.
	Count int
	*Terms
}

// Terms are what many findings can share: the state of a rule or an item, and what the item says.
type Terms struct {
	// State is a few words such as "Waiver ends". The formats print Expires after it.
	State string
	// These are in RFC 3339, and are "" for never.
	Expires, FailsFrom      string
	Reason, Contact, Source string
	// SparedBy is the kind of item, or the setting, that let a rule which fired pass.
	SparedBy string
	// Delete is "item", "pattern" or "stack" for an item that is unneeded.
	Delete string
	// Remark is a sentence of ours. The formats print RemarkNames, which are the user's, after it.
	Remark, RemarkNames string
}

func (t Terms) In(state string) Terms {
	t.State = state
	return t
}

// With returns the terms with a remark, after which the formats print some names.
func (t Terms) With(remark string, names ...string) Terms {
	t.Remark, t.RemarkNames = remark, text.Few(names, 10, strings.Clone)
	return t
}

func (t *Terms) status() string {
	return strings.TrimSpace(t.State + " " + text.Day(t.Expires))
}

// Note qualifies a result. Its text is our own, and its names are the user's.
type Note struct {
	Text  string
	Names []string
}

type Result struct {
	// Summary is in our own words, with a line for each thing that it says.
	Summary  string
	Problems []string
	Notes    []Note
	topics   []*Topic
	findings map[*Topic][]Finding
	// terms holds each set of terms once, since a fleet can have a million findings.
	terms map[Terms]*Terms
}

func NewResult(topics ...*Topic) *Result {
	return &Result{topics: topics, findings: map[*Topic][]Finding{}, terms: map[Terms]*Terms{}}
}

func (r *Result) Add(topic *Topic, f Finding, terms Terms) {
	if r.terms[terms] == nil {
		r.terms[terms] = new(terms)
	}
	f.Terms = r.terms[terms]
	r.findings[topic] = append(r.findings[topic], f)
}

// Note adds a note with its names in order, unless there are none.
func (r *Result) Note(text string, names []string) {
	if len(names) > 0 {
		r.Notes = append(r.Notes, Note{text, slices.Compact(slices.Sorted(slices.Values(names)))})
	}
}

func (r *Result) Of(topic *Topic) []Finding { return r.findings[topic] }

// Sort puts findings of one state together, the gravest first, and drops those that repeat.
func (r *Result) Sort() {
	gravity := []policy.Outcome{policy.Failed, policy.Warned, policy.Ignored}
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
		strings.Compare(t.Remark, other.Remark), strings.Compare(t.RemarkNames, other.RemarkNames),
	)
}

func (r *Result) Topics() []*Topic {
	return slices.DeleteFunc(slices.Clone(r.topics), func(t *Topic) bool { return r.findings[t] == nil })
}

// Format writes a result that has been sorted. It takes a buffer, in which a failure to write shows later.
type Format func(io.Writer, *Result)

var Formats = map[string]Format{"text": WriteText, "markdown": writeMarkdown, "json": writeJSON}

func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }

// Harmless keeps a user's text on its line, and from acting on a terminal or on a CI runner.
func Harmless(written string) string { return text.Escaped(strings.TrimSpace(written)) }

// cell bounds a user's text. The JSON format has all of it.
func cell(written string) string { return Harmless(text.Cut(written, 200)) }
