package fleet

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

// Violation holds the two patterns of a baseline's item. Each matches one name, and has no wildcard.
type Violation struct{ Rule, Stack string }

// Baseline lists the violations that would start to fail before a date, and finds those that
// a baseline cannot hold. The fleet must pass CanBeJudgedAgain.
func (f *Fleet) Baseline(p Policy, expires time.Time) (violations []Violation, result *findings.Result) {
	result = findings.NewResult(findings.LeftOut, findings.MayFail)
	byName := func(a, b *stack) int { return strings.Compare(a.name, b.name) }
	stacks, wide := 0, 0
	for _, s := range slices.SortedFunc(slices.Values(f.stacks), byName) {
		patterns := p.patternsFor(result, s, expires)
		for _, pattern := range patterns {
			violations = append(violations, Violation{pattern, check.Literally(s.name)})
			if !strings.Contains(pattern, "@") {
				wide++
			}
		}
		stacks += min(len(patterns), 1)
	}
	result.Sort()
	f.noteFailedRuns(result)
	result.Summary = fmt.Sprintf("The baseline has %s for %s.", findings.Count(len(violations), "item"), findings.Count(stacks, "stack"))
	if wide > 0 {
		result.Summary += fmt.Sprintf("\nIn %s the code has no subject. Such an item also covers every subject that the code gets later.",
			findings.Count(wide, "item"))
	}
	return violations, result
}

// patternsFor returns the patterns of one stack's items, sorted, and adds to the result the rules that get none.
func (p Policy) patternsFor(result *findings.Result, s *stack, expires time.Time) (patterns []string) {
	// Nothing that fails passes again later, so the baseline's last instant shows all that fails before its end.
	last := expires.Add(-time.Nanosecond)
	barred := p.barredPatterns(s)
	for r := range s.firing {
		now, then := p.foretell(s, r, p.On), p.foretell(s, r, last)
		found, pattern := s.about(r, then.Outcome), check.PatternFor(r.code.V)
		switch {
		case then.Outcome != check.Failed && then.Enforce != nil:
			result.Add(findings.MayFail, found, p.termsOf(then.Enforce).In("May be enforced"))
		case then.Outcome != check.Failed || r.outcome == check.Failed:
		case now.Outcome != check.Failed && now.Exception.InForce(p.On):
		case then.Named != nil:
			result.Add(findings.LeftOut, found, p.termsOf(then.Named))
		case r.own.Outcome == check.Failed:
			result.Add(findings.LeftOut, found, in("It would fail with no policy too"))
		case pattern == "":
			result.Add(findings.LeftOut, found, in("Its code is missing or unknown"))
		case barred(pattern):
			result.Add(findings.LeftOut, found, in("Its item would also cover a rule that fails or has a waiver"))
		default:
			patterns = append(patterns, pattern)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(patterns)))
}

// barredPatterns returns a test for the patterns that would cover a rule that fails in the
// report, or that has a waiver or a baseline. An item must neither excuse the one nor extend the other.
func (p Policy) barredPatterns(s *stack) func(pattern string) bool {
	barred, all := map[string]bool{}, false
	for r := range s.firing {
		if r.outcome == check.Failed || p.foretell(s, r, p.On).Exception != nil {
			pattern := check.PatternFor(r.code.V)
			name, _, _ := strings.Cut(pattern, "@")
			barred[pattern], barred[name] = true, true
		}
		// While a warning's code is unknown, any item of its stack puts its failure off.
		all = all || r.outcome == check.Failed && r.code.Is == check.Unknown && r.severity == check.Warning
	}
	return func(pattern string) bool { return all || barred[pattern] }
}
