package fleet

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/change"
	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/text"
)

// A stack's owner can change its provider block at any time, so a rule is tried in a stack that waives it and in one
// that promotes it. A stack that sets nothing is like the first for a warning, and like the second for an error.
var (
	waived   = policy.Standing{Outcome: policy.Warned, Waivable: true}
	promoted = policy.Standing{Outcome: policy.Failed, Waivable: true}
)

// pair is an item, and one of the names in its stack.
type pair struct {
	item  *policy.Item
	stack policy.StackKey
}

// addLoosened returns the first line of the summary.
func (c comparison) addLoosened(f *Fleet) string {
	loosened, index := c.change.Loosened()
	matched := map[pair]bool{}
	rules, stacks, unseen := 0, 0, 0
	for _, s := range f.stacks {
		names := index.StacksMatching(s.name)
		if names == nil {
			continue
		}
		mayMatch, weaker := s.untried(index), map[string]bool{}
		if s.kind() != whole || len(mayMatch) > 0 {
			unseen++
		}
		for _, r := range s.rules {
			items := index.Matching(s.name, r.rule())
			if items != nil && c.addIfWeaker(s, r, items) {
				weaker[r.name()] = true
			}
			mayMatch = append(mayMatch, items...)
		}
		for _, item := range mayMatch {
			for _, name := range names {
				matched[pair{item, name}] = true
			}
		}
		rules += len(weaker)
		stacks += min(len(weaker), 1)
	}
	for _, e := range loosened {
		if key := (pair{e.Item, e.Name.Key()}); !c.spelt[key] {
			c.addExcess(e, matched[key])
		}
	}
	c.addMistyped(f)

	if index.Items == nil {
		return "The change loosens nothing.\n"
	}
	summary := "The change loosens the policy in " + text.Count(len(index.Items), "place") + "."
	if rules > 0 {
		summary += fmt.Sprintf(" It is weaker for %s in %s.", text.Count(rules, "rule"), text.Count(stacks, "stack"))
	}
	if unseen > 0 {
		summary += "\nThe reports cannot tell its whole effect in " + text.Count(unseen, "stack") + "."
	}
	return summary + "\n"
}

// addIfWeaker takes the loosened items that match a rule. It lists the rule if, when true, it would first fail later
// than under the base. If the imagined stacks disagree, the row has the latest such day and the strongest cause.
func (c comparison) addIfWeaker(s *stack, r judged, loosened []*policy.Item) bool {
	before, after := c.before.Match(s.name, r.rule()), c.after.Match(s.name, r.rule())
	var cause *policy.Item
	var failsFrom time.Time
	for _, own := range []policy.Standing{waived, promoted} {
		was, is := before.Given(own, nil).FirstFailure(c.today), after.Given(own, nil).FirstFailure(c.today)
		if !is.After(was) {
			continue
		}
		if is.After(failsFrom) {
			failsFrom = is
		}
		for _, item := range slices.Backward(after.Sparing(was)) {
			if slices.Contains(loosened, item) {
				cause = item
			}
		}
	}
	if failsFrom.IsZero() {
		return false
	}
	var terms findings.Terms
	if cause != nil {
		terms = c.after.termsFor(cause, s, r)
	} else if enforce := before.Item(policy.PolicyEnforce); enforce != nil {
		cause, terms = enforce, c.before.termsOf(enforce).In(wasEnforced)
	}
	c.noteIfSpelt(cause, s, r)
	terms.FailsFrom = instant(failsFrom)
	remark := "The rule may then pass for good."
	if terms.FailsFrom != "" {
		remark = "The rule fails again from " + text.Day(terms.FailsFrom) + "."
	}
	c.result.Add(findings.Weaker, s.about(r, ""), terms.With(remark))
	return true
}

const wasEnforced = "Enforced before the change"

func (c comparison) noteIfSpelt(item *policy.Item, s *stack, r judged) {
	if item != nil && item.Pattern.Spells(r.code) {
		c.spelt[pair{item, policy.StackNamed(s.name).Key()}] = true
	}
}

func (c comparison) addExcess(e change.Excess, hasMatched bool) {
	terms := c.after.termsIn(e.Item, e.Name)
	remark, names := "", e.Exclusions
	if !hasMatched {
		remark = "It matches no rule in the reports. "
	}
	if e.Item.Tightens() {
		terms = terms.In(wasEnforced)
	}
	switch {
	case names != nil:
		remark += "Its file has a new exclusion:"
	case e.Until.Before(e.Item.End):
		remark += "It now starts on " + text.Day(instant(e.Until)) + "."
	case e.Item.Tightens():
		remark += "The change deletes or narrows it."
	case e.Name.HasWildcard():
		for _, name := range e.Item.Exclusions() {
			names = append(names, name.Example())
		}
		if names != nil {
			remark += "It does not apply in:"
		}
	}
	c.result.Add(findings.Loosened, aboutItem(e.Item, e.Name), terms.With(strings.TrimSpace(remark), names...))
}

// addMistyped lists each new item that has ended already, or that matches nothing.
func (c comparison) addMistyped(f *Fleet) {
	added := c.change.Added()
	f.inventoryOf(c.after, policy.New(added)).addMisses(c.result)
	for _, item := range added {
		if !item.End.After(c.today) {
			for _, name := range item.Names() {
				c.result.Add(findings.Ended, aboutItem(item, name), c.after.termsIn(item, name))
			}
		}
	}
}
