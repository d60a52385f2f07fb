package fleet

import (
	"cmp"
	"fmt"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

// addUpcoming lists a rule that starts to fail when an item of enforce begins. One that
// starts to fail when its waiver or its baseline ends is listed under ending instead.
func (a audit) addUpcoming(s *stack, r judged) {
	if r.outcome == policy.Pending || !a.dated.IsGiven {
		return
	}
	c := a.dated.Match(s.name, r.rule())
	enforce := c.Item(policy.PolicyEnforce)
	if enforce == nil || !enforce.From.After(a.dated.On) || enforce.From.After(a.horizon()) {
		return
	}
	// A line from before version 0.4.0 has no standing.
	own := cmp.Or(r.own, policy.Standing{Outcome: r.outcome, Waivable: true})
	if c.Given(own, nil).FirstFailure(a.dated.On).Equal(enforce.From) {
		terms := a.dated.termsOf(enforce)
		terms.FailsFrom = instant(enforce.From)
		a.result.Add(findings.Upcoming, s.about(r, r.outcome), terms.In("Enforced from "+text.Day(terms.FailsFrom)))
	}
}

// addShared needs a recorded run, since plain lines may come from many plans. It counts
// only the rules of validation_rules, since a CLI may run another validator twice.
func (a audit) addShared(s *stack) {
	if s.kind() == plain {
		return
	}
	type group struct {
		code string
		namedItem
	}
	type tally struct {
		group
		copyID
	}
	counts, most, examples := map[tally]int{}, map[group]int{}, map[group]judged{}
	for r := range s.notFalse {
		if code, named := policy.PatternFor(r.code), a.sparing(s, r); r.inRules && code != "" && named != nil {
			g := group{code, *named}
			counts[tally{g, r.copy}]++
			most[g] = max(most[g], counts[tally{g, r.copy}])
			examples[g] = r
		}
	}
	for g, count := range most {
		if r := examples[g]; count > 1 {
			found, terms := s.about(r, r.outcome), a.dated.termsFor(a.itemFor(g.namedItem, s, r), s, r)
			found.Count = count
			a.result.Add(findings.Shared, found, terms.With(fmt.Sprint("The plan judged ", count, " rules with this code.")))
		}
	}
}

// sparing returns the waiver or the baseline under which a true rule passed, or nil.
func (a audit) sparing(s *stack, r judged) *namedItem {
	if r.isSpared() {
		return r.named
	}
	if r.outcome != policy.Ignored {
		return nil
	}
	// A rule that the stack ignores has no message, and so its line names no baseline.
	for _, item := range append(a.given.matching(s, r), a.reported.matching(s, r)...) {
		if item.Kind == policy.PolicyBaseline && item.InForce(r.time) && item.Pattern.Matches(r.rule()) {
			return &namedItem{item.Kind, item.Reason, item.End.UTC()}
		}
	}
	return nil
}
