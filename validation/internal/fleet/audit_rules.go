package fleet

import (
	"cmp"
	"fmt"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

func (a audit) addRule(s *stack, r judged) {
	found := s.about(r, r.outcome)
	switch {
	case r.outcome == policy.Pending:
		a.result.Add(findings.Unjudged, found, findings.Terms{})
	case r.named != nil:
		a.result.Add(findings.Fired, found, a.withItem(s, r))
	default:
		var terms findings.Terms
		if r.outcome == policy.Failed {
			failing := a.dated.Match(s.name, r.rule()).Given(policy.Standing{Outcome: policy.Failed}, nil)
			if enforce := failing.On(r.time).Enforce; enforce != nil {
				terms = a.dated.termsOf(enforce)
			}
		}
		a.result.Add(findings.Fired, found, withNoItem(terms, r))
	}
}

var outcomeWords = map[policy.Outcome]string{
	policy.Failed: "Failed", policy.Warned: "Warned", policy.Ignored: "Ignored",
}

// withNoItem takes a rule that no waiver or baseline in force lets pass.
func withNoItem(terms findings.Terms, r judged) findings.Terms {
	if r.outcome == policy.Warned && r.setting != "" {
		terms.SparedBy = r.setting
		return terms.In("Waived by a setting of the stack")
	}
	return terms.In(outcomeWords[r.outcome])
}

// withItem takes a rule whose line names a waiver or a baseline.
func (a audit) withItem(s *stack, r judged) findings.Terms {
	item := a.itemFor(*r.named, s, r)
	// Only the full report has a line for the item itself, and a policy that is given speaks for its own items.
	if s.short && (!a.dated.IsGiven || item.Kind == policy.BlockWaiver) {
		a.addEnd(s.about(r, ""), a.dated.termsOf(item), item.End)
	}
	terms := a.dated.termsFor(item, s, r)
	if r.isSpared() {
		terms.SparedBy = string(item.Kind)
		return terms
	}
	plain := withNoItem(terms, r)
	return plain.In(plain.State + ". " + terms.State)
}

// itemFor returns the item that a line names as the policy has it today, or else as the line tells of it.
// An item may have been renewed since the plan, so one with another end or reason will do.
func (a audit) itemFor(named namedItem, s *stack, r judged) *policy.Item {
	asTold := &policy.Item{Kind: named.kind, Reason: named.reason, End: named.end}
	if !named.kind.IsOfThePolicy() {
		return asTold
	}
	return cmp.Or(a.dated.Match(s.name, r.rule()).Item(named.kind), asTold)
}

func (a audit) summary(stacks int) string {
	fired := a.result.Of(findings.Fired)
	waived, inBaseline, others := 0, 0, map[policy.Outcome]int{}
	for _, f := range fired {
		switch f.SparedBy {
		case "":
			others[f.Outcome]++
		case string(policy.PolicyBaseline):
			inBaseline++
		default:
			waived++
		}
	}
	spared := fmt.Sprint(waived, " waived")
	if inBaseline > 0 {
		spared += fmt.Sprint(", ", inBaseline, " in a baseline")
	}
	return fmt.Sprintf("In %s, %s fired: %d failed, %s, %d warned and %d ignored.", text.Count(stacks, "stack"),
		text.Count(len(fired), "rule"), others[policy.Failed], spared, others[policy.Warned], others[policy.Ignored])
}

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
