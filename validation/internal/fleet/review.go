package fleet

// This file shows a reviewer all that a change lets through.

import (
	"fmt"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

// A stack's owner can change its provider block at any time, so each rule is tried in a stack that waives it and in one
// that promotes it. A stack that sets nothing is like the first for a warning, and like the second for an error.
var imagined = []policy.Standing{{Outcome: policy.Warned, Waivable: true}, {Outcome: policy.Failed, Waivable: true}}

type reviewer struct {
	change
	result *findings.Result
	// isNew has the added items, and weakens those of them that make some rule weaker.
	isNew, weakens map[*policy.Item]bool
	// rows has each item and stack that weaker has a row for, and whether such a row spells the item's pattern.
	rows map[pair]bool
}

// review adds its findings, and returns the line that counts the rules for which the policy is weaker.
func review(f *Fleet, c change, result *findings.Result) string {
	v := reviewer{c, result, map[*policy.Item]bool{}, map[*policy.Item]bool{}, map[pair]bool{}}
	for _, item := range c.added {
		v.isNew[item] = true
	}
	rules, stacks := 0, 0
	for _, s := range f.stacks {
		weaker := map[string]bool{}
		for _, r := range s.rules {
			if terms, isWeaker := v.weakening(s, r); isWeaker {
				result.Add(findings.Weaker, s.about(r, ""), terms)
				weaker[r.name()] = true
			}
		}
		rules, stacks = rules+len(weaker), stacks+min(len(weaker), 1)
	}
	v.addNewItems()
	v.addNarrowed()
	f.inventoryOf(c.after.Dated, policy.New(c.added)).addMisses(result)
	return fmt.Sprintf("The policy is weaker than the base for %s in %s.\n", text.Count(rules, "rule"), text.Count(stacks, "stack"))
}

// weakening reports whether the rule, if it were true, would first fail later under the policy than under
// the base. If the imagined stacks disagree, the terms have the latest such day and the strongest cause.
func (v reviewer) weakening(s *stack, r judged) (terms findings.Terms, isWeaker bool) {
	before, after := v.before.Match(s.name, r.rule()), v.after.Match(s.name, r.rule())
	var cause *policy.Item
	var failsFrom time.Time
	for _, own := range imagined {
		was := before.Given(own).FirstFailure(v.after.On)
		if was.Equal(policy.Never()) {
			continue
		}
		is := after.Given(own).FirstFailure(was)
		if !is.After(was) {
			continue
		}
		isWeaker, failsFrom = true, later(is, failsFrom)
		sparing := after.Sparing(was)
		if i := slices.IndexFunc(sparing, func(item *policy.Item) bool { return v.isNew[item] }); i >= 0 {
			cause = sparing[i]
		}
	}
	switch {
	case !isWeaker:
		return terms, false
	case cause != nil:
		row := pair{cause, policy.StackNamed(s.name).Key()}
		v.weakens[cause], v.rows[row] = true, v.rows[row] || !cause.Pattern.HasWildcard() && cause.Pattern.Text == r.name()
		terms = v.after.termsFor(cause, s, r)
	case before.Item(policy.PolicyEnforce) != nil:
		terms = v.before.termsOf(before.Item(policy.PolicyEnforce)).In("Enforced in the base")
	}
	if terms.FailsFrom = instant(failsFrom); terms.FailsFrom == "" {
		return terms.With("The rule never fails again."), true
	}
	return terms.With("The rule fails again from " + findings.Day(terms.FailsFrom) + "."), true
}

// addNewItems shows each new waiver and baseline as it is written, unless a row of weaker has done so.
func (v reviewer) addNewItems() {
	for _, item := range v.added {
		if tightens(item) {
			continue
		}
		var exclusions []string
		for _, name := range excluded(item) {
			exclusions = append(exclusions, name.Text)
		}
		for _, name := range included(item) {
			isSpelt, hasRow := v.rows[pair{item, name.Key()}]
			if isSpelt {
				continue
			}
			topic, terms := findings.Unproven, v.after.termsIn(item, name)
			if hasRow || name.HasWildcard() && v.weakens[item] {
				topic = findings.Broad
			}
			if exclusions != nil {
				terms = terms.With("Its stack also has:", exclusions...)
			}
			v.result.Add(topic, aboutItem(item, name), terms)
		}
	}
}

// addNarrowed is for the rules that are still to come, which no row of weaker can show.
func (v reviewer) addNarrowed() {
	for _, item := range v.before.Items {
		if !isEnforce(item) {
			continue
		}
		terms, isNarrowed := v.before.termsOf(item).In("Changed or gone"), true
		for _, kept := range v.after.copiesOf(item) {
			exclusions := v.after.exclusionsBeyond(kept, v.before, item)
			terms, isNarrowed = terms.In("Still enforced").With("Its file has a new exclusion:", exclusions...), isNarrowed && exclusions != nil
		}
		if !isNarrowed {
			continue
		}
		if item.Stacks == nil {
			v.result.Add(findings.Narrowed, findings.Finding{Rule: item.Pattern.Text}, terms)
		}
		for _, name := range included(item) {
			v.result.Add(findings.Narrowed, aboutItem(item, name), terms)
		}
	}
}
