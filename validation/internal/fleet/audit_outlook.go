package fleet

// This file finds the rules that pass today, and still need someone's attention.

import (
	"cmp"
	"fmt"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

// addUpcoming leaves a rule that fails because its waiver or its baseline ends to the finding ending.
func (a audit) addUpcoming(s *stack, r rule) {
	if r.outcome == check.Pending || !a.policy.IsGiven {
		return
	}
	prospect := a.policy.Prospect(s.name, r.core())
	enforce := prospect.Enforce()
	if enforce == nil || !enforce.From().After(a.policy.On) || enforce.From().After(a.horizon()) {
		return
	}
	// A line from before version 0.4.0 has no standing.
	own := cmp.Or(r.own, check.Standing{Outcome: r.outcome, Waivable: true})
	if prospect.FirstFailure(own, a.policy.On).Equal(enforce.From()) {
		terms := a.policy.termsOf(enforce)
		terms.FailsFrom = instant(enforce.From())
		a.result.Add(findings.Upcoming, s.about(r, r.outcome), terms.In("Enforced from "+findings.Day(terms.FailsFrom)))
	}
}

// addShared needs a recorded run, since plain lines may come from many plans. It counts
// only the rules of validation_rules, since a CLI may run another check twice.
func (a audit) addShared(s *stack) {
	if s.began == nil {
		return
	}
	type group struct {
		code string
		exception
	}
	type tally struct {
		group
		copyID
	}
	counts, most, examples := map[tally]int{}, map[group]int{}, map[group]rule{}
	for r := range s.firing {
		if code, named := check.PatternFor(r.code), a.sparing(s, r); r.inRules && code != "" && named != nil {
			g := group{code, *named}
			counts[tally{g, r.copy}]++
			most[g], examples[g] = max(most[g], counts[tally{g, r.copy}]), r
		}
	}
	for g, count := range most {
		if r := examples[g]; count > 1 {
			found, terms := s.about(r, r.outcome), a.policy.termsFor(a.itemFor(g.exception, s, r), s, r)
			found.Count = count
			a.result.Add(findings.Shared, found, terms.But(fmt.Sprint(count, " rules may share this item."), nil))
		}
	}
}

// sparing returns the waiver or the baseline under which a true rule passed, or nil.
func (a audit) sparing(s *stack, r rule) *exception {
	if r.isSpared() {
		return r.named
	}
	if r.outcome != check.Ignored {
		return nil
	}
	// A rule that the stack ignores has no message, and so its line names no baseline.
	for _, item := range append(a.given.matching(s, r), a.reported.matching(s, r)...) {
		if item.Kind == check.FileBaseline && item.InForce(r.time) && item.Pattern.Matches(r.core()) {
			return &exception{item.Kind, item.Reason, item.Until().UTC()}
		}
	}
	return nil
}
