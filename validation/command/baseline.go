package command

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/policyfile"
)

var leftOut = &topic{
	heading: "Left out",
	advice:  "These would fail before --expires. Fix each one, waive it, or move the expires that has passed.",
}

func runBaseline(j *job) (status int, err error) {
	switch {
	case check.IsBlank(j.reason):
		return notDone, errors.New("baseline needs --reason, which says why the rules are not enforced yet")
	case !j.expires.After(j.on):
		return notDone, errors.New("baseline needs --expires, and it must be a date to come")
	}
	if err := j.loadPolicy(); err != nil {
		return notDone, err
	}
	byStack := map[string][]*reported{}
	if err := j.readRules(func(rule reported) { byStack[rule.stack] = append(byStack[rule.stack], &rule) }); err != nil {
		return notDone, err
	}
	r := newResult(leftOut, mayFail)
	var items []baselineItem
	for _, stack := range slices.Sorted(maps.Keys(byStack)) {
		for _, pattern := range j.patternsFor(r, byStack[stack]) {
			items = append(items, baselineItem{Rule: pattern, Stack: check.Literally(stack)})
		}
	}
	if err := j.writeBaseline(items); err != nil {
		return notDone, err
	}
	r.sort()
	r.summary = j.summarise(items)
	writeText(j.stderr, r)
	writeNotes(j.stderr, j.noteOnFailedRuns())
	if r.findings[leftOut] != nil {
		return needsAttention, nil
	}
	return allIsWell, nil
}

// patternsFor returns the items of one stack, sorted, and adds to the result the rules that get none.
func (j *job) patternsFor(r *result, rules []*reported) (patterns []string) {
	// Nothing that fails passes again later, so the baseline's last instant shows all that fails before its end.
	last := j.expires.Add(-time.Nanosecond)
	barred := j.barredPatterns(rules)
	for _, rule := range rules {
		now, then := j.foretell(*rule, j.on), j.foretell(*rule, last)
		f, pattern := aboutRule(rule.stack, rule.rule, then.Outcome), check.PatternFor(rule.rule.Code.V)
		switch {
		case then.Outcome != check.Failed && then.Enforce != nil:
			r.add(mayFail, f.by(then.Enforce).in("May be enforced"))
		case then.Outcome != check.Failed || rule.outcome == check.Failed:
		case now.Outcome != check.Failed && now.Exception.InForce(j.on):
		case then.Named != nil:
			r.add(leftOut, f.by(then.Named).in(stateOf(then.Named.Kind, then.Named.End(), j.on)))
		case rule.own.Outcome == check.Failed:
			r.add(leftOut, f.in("It would fail with no policy too"))
		case pattern == "":
			r.add(leftOut, f.in("Its code is missing or unknown"))
		case barred(pattern):
			r.add(leftOut, f.in("Its item would also cover a rule that fails or has a waiver"))
		default:
			patterns = append(patterns, pattern)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(patterns)))
}

// barredPatterns returns a test for the patterns that would cover a rule that fails in the
// report, or that has a waiver or a baseline. An item must neither excuse the one nor extend the other.
func (j *job) barredPatterns(rules []*reported) func(pattern string) bool {
	barred, all := map[string]bool{}, false
	for _, rule := range rules {
		if rule.outcome == check.Failed || j.foretell(*rule, j.on).Exception != nil {
			pattern := check.PatternFor(rule.rule.Code.V)
			name, _, _ := strings.Cut(pattern, "@")
			barred[pattern], barred[name] = true, true
		}
		// While a warning's code is unknown, any item of its stack puts its failure off.
		all = all || rule.outcome == check.Failed && rule.rule.Code.Is == check.Unknown && rule.rule.Severity == check.Warning
	}
	return func(pattern string) bool { return all || barred[pattern] }
}

func (j *job) summarise(items []baselineItem) string {
	stacks, wide := map[string]bool{}, 0
	for _, item := range items {
		stacks[item.Stack] = true
		if !strings.Contains(item.Rule, "@") {
			wide++
		}
	}
	summary := fmt.Sprintf("The baseline has %s for %s.", count(len(items), "item"), count(len(stacks), "stack"))
	if j.output != "" {
		summary += " It is in " + harmless(j.output) + "."
	}
	if wide > 0 {
		summary += fmt.Sprintf("\nIn %s the code has no subject. Such an item also covers every subject that the code gets later.",
			count(wide, "item"))
	}
	switch {
	case policyfile.IsInline(j.policyPath):
		summary += "\nThe policy is inline, so merge the baseline list into its JSON."
	case !j.policy.IsFolder:
		summary += "\nThe policy is one file, so merge the baseline list into " + harmless(j.policyPath) + "."
	case j.output != "" && !policyfile.IsReadInFolder(j.output):
		summary += "\nThe policy passes over a file of that name. Rename it to end in .yaml, with no dot at its start."
	}
	return summary
}
