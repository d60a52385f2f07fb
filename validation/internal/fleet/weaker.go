package fleet

// This file compares a policy with its base, which is the policy before a change.

import (
	"fmt"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

// imagined are a stack whose own block waives a rule, and one whose own block promotes it.
// A stack that sets nothing is like the first for a warning, and like the second for an error.
var imagined = []check.Standing{{Outcome: check.Warned, Waivable: true}, {Outcome: check.Failed, Waivable: true}}

type review struct {
	policy, base Policy
	// isNew has the policy's items that the base lacks, and proven those of them that make some rule weaker.
	isNew, proven map[*check.Item]bool
	result        *findings.Result
}

func newReview(p, base Policy, result *findings.Result) review {
	type identity struct {
		subject
		from, until time.Time
	}
	identityOf := func(item *check.Item) identity {
		return identity{subjectOf(item, item.Stacks), item.From().UTC(), item.Until().UTC()}
	}
	inBase, isNew := map[identity]bool{}, map[*check.Item]bool{}
	for _, item := range base.Items {
		inBase[identityOf(item)] = true
	}
	for _, item := range p.Items {
		isNew[item] = !inBase[identityOf(item)]
	}
	return review{p, base, isNew, map[*check.Item]bool{}, result}
}

// of adds the findings, and returns a sentence that counts the rules which are weaker.
func (v review) of(f *Fleet) string {
	rules, stacks := 0, 0
	for _, s := range f.stacks {
		weaker := map[string]bool{}
		for _, r := range s.rules {
			if terms, is := v.weakening(s, r); is {
				found := s.about(r, "")
				v.result.Add(findings.Weaker, found, terms)
				weaker[found.Rule] = true
			}
		}
		rules, stacks = rules+len(weaker), stacks+min(len(weaker), 1)
	}
	v.addNewItems(f)
	return fmt.Sprintf("The policy is weaker than the base for %s in %s.", findings.Count(rules, "rule"), findings.Count(stacks, "stack"))
}

// weakening reports whether the rule, if it were true, would first fail later under the policy than under
// the base. If the imagined stacks disagree, the terms have the latest such day and the strongest cause.
func (v review) weakening(s *stack, r rule) (terms findings.Terms, isWeaker bool) {
	before, after := v.base.Prospect(s.name, r.core()), v.policy.Prospect(s.name, r.core())
	var cause *check.Item
	var failsFrom time.Time
	for _, own := range imagined {
		was := before.FirstFailure(own, v.policy.On)
		if was.Equal(check.Never()) {
			continue
		}
		is := after.FirstFailure(own, was)
		if !is.After(was) {
			continue
		}
		if isWeaker = true; is.After(failsFrom) {
			failsFrom = is
		}
		exceptions := after.Exceptions(was)
		if i := slices.IndexFunc(exceptions, func(item *check.Item) bool { return v.isNew[item] }); i >= 0 {
			cause, v.proven[exceptions[i]] = exceptions[i], true
		}
	}
	switch {
	case !isWeaker:
		return terms, false
	case cause != nil:
		terms = v.policy.termsFor(cause, s, r)
	case before.Enforce() != nil:
		terms = v.base.termsOf(before.Enforce()).In("Enforced in the base")
	}
	if terms.FailsFrom = instant(failsFrom); terms.FailsFrom == "" {
		return terms.But("The rule never fails again.", nil), true
	}
	return terms.But("The rule fails again from "+findings.Day(terms.FailsFrom)+".", nil), true
}

// addNewItems finds the new items that show no effect.
func (v review) addNewItems(f *Fleet) {
	added := slices.DeleteFunc(slices.Clone(v.policy.Items), func(item *check.Item) bool { return !v.isNew[item] })
	items := f.inventoryOf(v.policy, check.NewFile(added))
	items.addMisses(v.result, added)
	for _, item := range added {
		if tightens(item) || v.proven[item] {
			continue
		}
		for _, s := range included(item) {
			terms := items.termsOf(item, s)
			if items.uses[item] == gone {
				terms = terms.But("It matches no rule of the reports.", nil)
			}
			v.result.Add(findings.Unproven, aboutItem(item, s), terms)
		}
	}
}
