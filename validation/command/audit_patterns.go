package command

// This file finds the patterns that have gone stale. If a policy is given, its items
// stand in for what the reports say of the policy file, which may have changed since.

import (
	"maps"
	"slices"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/report"
)

// usage is what the reports have shown of the fleet's rules and patterns.
type usage struct {
	rules    map[ruleName]bool
	patterns map[*stack][]report.Line
	// A pattern is needed by a rule that it matches and that does not pass.
	needed      map[need]bool
	neededItems map[*check.Item]bool
	// tightening holds a finding for each pattern that enforces or promotes, in case it matches no rule.
	tightening map[finding]bool
}

type ruleName struct{ code, summary string }

type need struct {
	stack *stack
	report.Match
}

func newUsage() usage {
	return usage{map[ruleName]bool{}, map[*stack][]report.Line{}, map[need]bool{}, map[*check.Item]bool{}, map[finding]bool{}}
}

func isOfThePolicy(setting string) bool { return strings.HasPrefix(setting, "policy_") }

func (a audit) takePattern(s *stack, line report.Line) {
	if pattern, _ := check.ParsePattern(line.Pattern); !pattern.Excludes && (a.policyPath == "" || !isOfThePolicy(*line.Setting)) {
		a.patterns[s] = append(a.patterns[s], line)
	}
}

// need marks what a rule needs or may, and returns the policy's items among that.
func (a audit) need(s *stack, rule check.Rule, matches []report.Match) []*check.Item {
	for _, match := range matches {
		a.needed[need{s, match}] = true
	}
	items := a.policy.File.Matching(s.name, rule)
	for _, item := range items {
		a.neededItems[item] = true
	}
	return items
}

func (s *stack) mayNeedAnything() bool { return s.failed || s.partial || !s.judged }

func (a audit) judgePatterns() {
	unknown, allFull := check.Value[string]{Is: check.Unknown}, len(a.rules) > 0
	for _, s := range a.stacks {
		allFull = allFull && !s.partial
		if s.mayNeedAnything() {
			a.need(s, check.Rule{Code: unknown, Summary: unknown}, nil)
		}
	}
	a.judgeLines()
	searched := map[string]bool{}
	for _, item := range a.policy.File.Items {
		a.judgeItem(item, searched)
	}
	if allFull {
		a.findUnmatched()
	}
}

// judgeLines knows an item of the policy file only by its terms, and takes those whose terms are equal for one item.
func (a audit) judgeLines() {
	type terms struct {
		report.Match
		reason, expires string
	}
	idle, neededInFleet := map[finding]terms{}, map[terms]bool{}
	for s, lines := range a.patterns {
		for _, line := range lines {
			f := finding{stack: s.label(), rule: line.Pattern, expires: instant(line.Expires), reason: orEmpty(line.Reason)}
			t := terms{report.Match{Setting: *line.Setting, Pattern: check.Excerpt(line.Pattern)}, f.reason, f.expires}
			f.state = "In " + t.Setting
			if line.Reason != nil {
				f.state = stateOf(check.Kind(t.Setting), line.Expires, a.on)
			}
			a.addEnd(f, check.Kind(t.Setting), line.Expires)
			switch {
			case check.OutcomeOf(t.Setting) == check.Failed:
				a.tightening[finding{rule: f.rule, state: f.state}] = true
			case check.OutcomeOf(t.Setting) == "":
			case a.needed[need{s, t.Match}] || s.vague || s.mayNeedAnything():
				neededInFleet[t] = isOfThePolicy(t.Setting)
			default:
				idle[f] = t
			}
		}
	}
	for f, t := range idle {
		if !neededInFleet[t] {
			a.add(unneeded, f)
		}
	}
}

// judgeItem calls no item unneeded that is also for a stack that the reports lack.
func (a audit) judgeItem(item *check.Item, searched map[string]bool) {
	f := finding{rule: item.Pattern.Text}.by(item).in(stateOf(item.Kind, item.End(), a.on))
	if item.Kind == check.FileEnforce && !item.Pattern.Excludes {
		f.state = "In enforce"
		a.tightening[f] = true
	}
	allExist := true
	for _, s := range item.Stacks {
		if !a.hasStack(s, searched) {
			f.stack, allExist = s.Text, allExist && s.Excludes
			a.add(noStack, f)
		}
	}
	for _, s := range item.Stacks {
		if item.Kind == check.FileEnforce || s.Excludes {
			continue
		}
		f.stack = s.Text
		a.addEnd(f, item.Kind, item.End())
		if allExist && !a.neededItems[item] {
			a.add(unneeded, f)
		}
	}
}

// hasStack remembers its answers for wildcards, which take a search.
func (a audit) hasStack(pattern check.StackPattern, searched map[string]bool) bool {
	if name := pattern.Literal(); name != "" {
		return a.stacks[stackID{name: name}] != nil
	}
	if _, found := searched[pattern.Text]; !found {
		matches := func(id stackID) bool { return pattern.Matches(id.name) }
		searched[pattern.Text] = slices.ContainsFunc(slices.Collect(maps.Keys(a.stacks)), matches)
	}
	return searched[pattern.Text]
}

// findUnmatched tries each pattern on every stack's rules, as if the policy enforced it everywhere.
func (a audit) findUnmatched() {
	suspects := map[*check.Item]finding{}
	for f := range a.tightening {
		item := check.Enforcing(time.Time{})
		item.Pattern, _ = check.ParsePattern(f.rule)
		suspects[&item] = f
	}
	file := check.NewFile(slices.Collect(maps.Keys(suspects)))
	for name := range a.rules {
		for _, item := range file.Matching("", check.Rule{Code: check.Of(name.code), Summary: check.Of(name.summary)}) {
			delete(suspects, item)
		}
	}
	for _, f := range suspects {
		a.add(unmatched, f)
	}
}
