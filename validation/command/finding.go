package command

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/check"
)

// topic is a kind of finding: its name in JSON, its heading, and the reader's next step.
type topic struct{ name, heading, advice string }

// finding has "" for what does not apply.
type finding struct {
	stack, rule string
	outcome     check.Outcome
	waived      bool
	// state is in our own words, and goes on with the date if there is one.
	state string
	// expires is in RFC 3339.
	expires                 string
	reason, contact, source string
}

// note qualifies the findings of some stacks.
type note struct {
	text  string
	names []string
}

// result is what a command has found.
type result struct {
	summary  string
	findings map[*topic][]*finding
	// topics are in the order in which they are shown.
	topics []*topic
	notes  []note
}

// format writes a result whose findings are in order.
type format func(io.Writer, *result)

var formats = map[string]format{"text": writeText, "markdown": writeMarkdown, "json": writeJSON}

func newResult(topics ...*topic) *result {
	return &result{topics: topics, findings: map[*topic][]*finding{}}
}

func (r *result) add(t *topic, f finding) { r.findings[t] = append(r.findings[t], &f) }

// sort puts findings of one state together, the gravest first, and drops those that repeat.
func (r *result) sort() {
	gravity := []check.Outcome{check.Failed, check.Warned, check.Ignored}
	for t, findings := range r.findings {
		slices.SortFunc(findings, func(a, b *finding) int {
			return cmp.Or(
				cmp.Compare(slices.Index(gravity, a.outcome), slices.Index(gravity, b.outcome)),
				strings.Compare(cmp.Or(a.expires, "never"), cmp.Or(b.expires, "never")), strings.Compare(a.state, b.state),
				strings.Compare(a.reason, b.reason), strings.Compare(a.contact, b.contact),
				strings.Compare(a.stack, b.stack), strings.Compare(a.rule, b.rule), strings.Compare(a.source, b.source),
			)
		})
		r.findings[t] = slices.CompactFunc(findings, func(a, b *finding) bool { return *a == *b })
	}
}

// show writes the findings, and the notes to standard error.
func (j *job) show(r *result) {
	j.format(j.stdout, r)
	writeNotes(j.stderr, r.notes)
}

// aboutRule names a rule as a pattern would: by its code, or else by its summary.
func aboutRule(stack string, rule check.Rule, outcome check.Outcome) finding {
	summary := strings.TrimSpace(rule.Summary.V)
	if rule.Summary.Is == check.Unknown {
		summary = check.UnknownText
	}
	return finding{stack: stack, rule: cmp.Or(rule.Code.V, "summary:"+summary), outcome: outcome}
}

// by adds the terms and the place of an item of the policy.
func (f finding) by(item *check.Item) finding {
	f.expires, f.reason, f.contact, f.source = instant(item.End()), item.Reason, item.Contact, place(item.Source)
	return f
}

func (f finding) in(state string) finding {
	f.state = state
	return f
}

func instant(t *time.Time) string {
	if t == nil {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// status is the state with its date.
func (f *finding) status() string {
	return strings.TrimSpace(f.state + " " + strings.TrimSuffix(f.expires, "T00:00:00Z"))
}

// stateOf words a waiver or a baseline.
func stateOf(kind check.Kind, end *time.Time, on time.Time) string {
	noun := strings.ToUpper(kind.Noun()[:1]) + kind.Noun()[1:]
	switch {
	case end == nil:
		return noun + " with no end"
	case end.After(on):
		return noun + " ends"
	default:
		return noun + " ended"
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
