package findings

// This file sorts out what the command rules has found. rules_formats.go writes it.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/module"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

var (
	listed   = &Topic{name: "rule"}
	untested = &Topic{"untested", "Untested", "No report shows these rules fire with this code and severity. Add a test that makes each one fire."}

	// trapTopics are in the order in which they are shown.
	trapTopics = []*Topic{
		{string(module.Secret), "Prints a secret", "A rule's texts are printed unmasked. Take the variable out, or wrap a safe part in nonsensitive()."},
		{string(module.IgnoredChanges), "Hidden by ignore_changes", "It can keep a rule from the provider, and the rule then passes. Delete the ignore_changes."},
		{string(module.InCheck), "In a check block", "The CLI turns these errors into warnings. Move each data source out of its check block."},
		{string(module.Unreferenced), "Unreferenced", "OpenTofu 1.12 skips these at apply. Refer to each ephemeral resource's id, as in a precondition."},
	}
)

// ruleFinding is a rule, and the line that a finding about it points to.
type ruleFinding struct {
	module.Rule
	source module.Place
	// remark is the user's text.
	remark string
}

// RuleList is what the command rules has found.
type RuleList struct {
	findings map[*Topic][]ruleFinding
	// problems are the topics, other than the list itself, that have findings.
	problems   []*Topic
	hasReports bool
	// unfollowable names the rules that no report can show.
	unfollowable []string
	// twins names the rules that count as tested if another is.
	twins      []string
	unfollowed []string
}

// NewRuleList takes nil for fired if no report was given.
func NewRuleList(m module.Module, fired module.Fired) *RuleList {
	l := &RuleList{findings: map[*Topic][]ruleFinding{}, hasReports: fired != nil}
	for _, r := range m.Rules {
		l.add(listed, ruleFinding{Rule: r, source: r.Place})
		for _, trap := range r.Traps {
			l.add(topicOf(trap), ruleFinding{r, trap.Place, strings.Join(trap.Variables, ", ")})
		}
		if _, ok := r.Name(); l.hasReports && !ok {
			l.unfollowable = append(l.unfollowable, placed(r))
		}
		if l.hasReports && fired.Lacks(r) {
			l.add(untested, ruleFinding{Rule: r, source: r.Place})
		}
	}
	for _, r := range m.Twins() {
		if l.hasReports && !fired.Lacks(r) {
			l.twins = append(l.twins, placed(r))
		}
	}
	for _, place := range m.Unfollowed {
		l.unfollowed = append(l.unfollowed, place.String())
	}
	l.problems = slices.DeleteFunc(slices.Concat(trapTopics, []*Topic{untested}), func(t *Topic) bool { return l.findings[t] == nil })
	return l
}

func (l *RuleList) add(topic *Topic, f ruleFinding) { l.findings[topic] = append(l.findings[topic], f) }

func topicOf(trap module.Trap) *Topic {
	return trapTopics[slices.IndexFunc(trapTopics, func(t *Topic) bool { return t.name == string(trap.Kind) })]
}

func codeOf(r module.Rule) string { return cmp.Or(r.Code, rule.NoCode) }

func placed(r module.Rule) string { return fmt.Sprintf("%s at %s", codeOf(r), r.Place) }

// NeedsAttention reports whether there is any finding but a rule.
func (l *RuleList) NeedsAttention() bool { return len(l.problems) > 0 }

// Notes say what the list cannot show.
func (l *RuleList) Notes() (notes []Note) {
	if l.unfollowed != nil {
		notes = append(notes, Note{"The source of these module blocks is computed, so any rules that they call are not listed:", l.unfollowed})
	}
	if l.unfollowable != nil {
		notes = append(notes, Note{"No report can show that these rules are tested. Give each a code that is written out up to its @:", l.unfollowable})
	}
	if l.twins != nil {
		notes = append(notes, Note{"These rules share a code, so the reports show only that one of them is tested. Give each its own:", l.twins})
	}
	return notes
}

func (l *RuleList) summary() string {
	rules, traps := len(l.findings[listed]), 0
	for _, t := range trapTopics {
		traps += len(l.findings[t])
	}
	summary := fmt.Sprintf("The module has %s and %s.", text.Count(rules, "rule"), text.Count(traps, "trap"))
	if l.hasReports {
		tested := rules - len(l.findings[untested]) - len(l.unfollowable)
		summary += fmt.Sprintf(" In the reports, %d of %d fired.", tested, rules)
	}
	return summary
}
