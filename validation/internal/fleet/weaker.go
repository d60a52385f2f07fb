package fleet

// This file compares a policy with its base, which is the policy before a change.

import (
	"fmt"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

// imagined are a stack whose own block waives a rule, and one whose own block promotes it.
// A stack that sets nothing is like the first for a warning, and like the second for an error.
var imagined = []policy.Standing{{Outcome: policy.Warned, Waivable: true}, {Outcome: policy.Failed, Waivable: true}}

type review struct {
	dated, base Dated
	// isNew has the policy's items that the base lacks, and proven those of them that make some rule weaker.
	isNew, proven map[*policy.Item]bool
	result        *findings.Result
}

func newReview(p, base Dated, result *findings.Result) review {
	v := review{p, base, map[*policy.Item]bool{}, map[*policy.Item]bool{}, result}
	for _, item := range base.lacks(p.Items) {
		v.isNew[item] = true
	}
	return v
}

// lacks returns the items for which the policy has none with the same list, pattern, stack and dates.
func (p Dated) lacks(items []*policy.Item) []*policy.Item {
	type identity struct {
		scope
		from, until time.Time
	}
	identityOf := func(item *policy.Item) identity {
		return identity{scopeOf(item, item.Stacks), item.From.UTC(), item.End.UTC()}
	}
	has := map[identity]bool{}
	for _, item := range p.Items {
		has[identityOf(item)] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item *policy.Item) bool { return has[identityOf(item)] })
}

// of adds the findings, and returns the lines that count the rules for which the policy is weaker.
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
	v.noteNarrowerEnforce()
	summary := fmt.Sprintf("The policy is weaker than the base for %s in %s.\n", text.Count(rules, "rule"), text.Count(stacks, "stack"))
	if incomplete := len(f.labels((*stack).hasFailed)); incomplete > 0 {
		summary += text.Count(incomplete, "incomplete plan") + " may hide more.\n"
	}
	return summary
}

// noteNarrowerEnforce is for the rules that are still to come, which no finding can show.
func (v review) noteNarrowerEnforce() {
	var dropped, excluded []string
	for _, item := range v.dated.lacks(v.base.Items) {
		if tightens(item) && !item.Pattern.Excludes {
			dropped = append(dropped, item.Pattern.Text+" at "+item.Source.Where())
		}
	}
	for item := range v.isNew {
		if item.Pattern.Excludes {
			excluded = append(excluded, item.Pattern.Text+" at "+item.Source.Where())
		}
	}
	v.result.Note("These items of the base's enforce are changed or gone, which may also affect rules that the reports lack:", dropped)
	v.result.Note("These exclusions are new, and also apply to rules that the reports lack:", excluded)
}

// weakening reports whether the rule, if it were true, would first fail later under the policy than under
// the base. If the imagined stacks disagree, the terms have the latest such day and the strongest cause.
func (v review) weakening(s *stack, r judged) (terms findings.Terms, isWeaker bool) {
	before, after := v.base.Match(s.name, r.rule()), v.dated.Match(s.name, r.rule())
	var cause *policy.Item
	var failsFrom time.Time
	for _, own := range imagined {
		was := before.Given(own).FirstFailure(v.dated.On)
		if was.Equal(policy.Never()) {
			continue
		}
		is := after.Given(own).FirstFailure(was)
		if !is.After(was) {
			continue
		}
		if isWeaker = true; is.After(failsFrom) {
			failsFrom = is
		}
		sparing := after.Sparing(was)
		if i := slices.IndexFunc(sparing, func(item *policy.Item) bool { return v.isNew[item] }); i >= 0 {
			cause, v.proven[sparing[i]] = sparing[i], true
		}
	}
	switch {
	case !isWeaker:
		return terms, false
	case cause != nil:
		terms = v.dated.termsFor(cause, s, r)
	case before.Item(policy.PolicyEnforce) != nil:
		terms = v.base.termsOf(before.Item(policy.PolicyEnforce)).In("Enforced in the base")
	}
	if terms.FailsFrom = instant(failsFrom); terms.FailsFrom == "" {
		return terms.But("The rule never fails again.", nil), true
	}
	return terms.But("The rule fails again from "+findings.Day(terms.FailsFrom)+".", nil), true
}

// addNewItems finds the new items that show no effect.
func (v review) addNewItems(f *Fleet) {
	added := slices.DeleteFunc(slices.Clone(v.dated.Items), func(item *policy.Item) bool { return !v.isNew[item] })
	items := f.inventoryOf(v.dated, policy.New(added))
	items.addMisses(v.result)
	hiddenIn := items.hidingPlaces(items.items)
	for _, item := range added {
		if tightens(item) || v.proven[item] {
			continue
		}
		for _, s := range included(item) {
			terms := items.termsOf(item, s)
			switch {
			case hiddenIn[item] != nil:
				terms = terms.But(mayBeHidden, hiddenIn[item])
			case items.uses[item] == gone:
				terms = terms.But("It matches no rule of the reports.", nil)
			default:
				terms = terms.But("It matches a rule, but the base or another item lets that pass too.", nil)
			}
			v.result.Add(findings.Unproven, aboutItem(item, s), terms)
		}
	}
}
