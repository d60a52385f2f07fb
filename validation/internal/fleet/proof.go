package fleet

// This file alone says what a run proves of an item. audit and prune only print or act on the answer.

import (
	"maps"
	"slices"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

// need is what a run proves of a waiver, a baseline or a pattern that lets rules pass. Of several, the greatest counts.
type need int

// The first says that the item is not needed, and the last that it is. With the others the run cannot tell.
const (
	unneeded need = iota + 1
	// gone is for an item that no rule used. Its rule may be deleted, still to come, or put off until apply.
	gone
	// unread is for an item that is newer than the run, and so may be for a violation that is newer too.
	unread
	// unseen is for a stack that has no whole run.
	unseen
	needed
)

// use is an item, and a stack in which it applies.
type use struct {
	item *policy.Item
	*stack
}

// takeRule notes what one rule shows of an item that matches it, or may.
func (v inventory) takeRule(u use, r judged) {
	switch {
	case r.firing != nil:
		v.shown[u] = needed
	// An item for a wider code may also be for a data source that the CLI put off, and that so has no line.
	case r.isOfAResource && u.item.Pattern.Spells(r.code):
		v.shown[u] = max(v.shown[u], unneeded)
	}
}

func (v inventory) needIn(u use) need {
	read := pattern{string(u.item.Kind), u.item.Pattern.Text, u.item.Reason, u.item.End}
	switch {
	case u.kind() != whole:
		return unseen
	case v.shown[u] == needed:
		return needed
	case v.reported == nil && !u.patterns[read]:
		return unread
	case v.shown[u] == unneeded:
		return unneeded
	default:
		return gone
	}
}

// needOf joins the answers of the runs that one of the names in an item's stack matches.
func (v inventory) needOf(item *policy.Item, name policy.StackPattern) (most need) {
	if v.isSuperseded(item, name) {
		return unneeded
	}
	for s := range v.runsOf(item, name) {
		most = max(most, v.needIn(use{item, s}))
		if most > gone {
			break
		}
	}
	switch {
	case most == 0:
		return unseen
	case name.HasWildcard():
		return max(most, gone) // It may be for a stack that is still to come.
	default:
		return most
	}
}

// isSuperseded reports whether the policy has an item again for one of the names in its stack, with a later end.
// Two waiver blocks may belong to different provider blocks, and so be no one list.
func (v inventory) isSuperseded(item *policy.Item, name policy.StackPattern) bool {
	return item.Kind.IsOfThePolicy() && slices.ContainsFunc(v.items.Covering(item, name), func(other *policy.Item) bool {
		isTheSame := other.Kind == item.Kind && other.Pattern.Text == item.Pattern.Text
		return isTheSame && other.End.After(item.End) && slices.ContainsFunc(other.Stacks, name.Equals)
	})
}

// unmatched returns the items that enforce or promote, and match no rule. That is an alarm, so one whole run
// among an item's stacks is reason enough. Otherwise one broken stack would hide a typing mistake.
func (v inventory) unmatched() []*policy.Item {
	suspects := slices.DeleteFunc(slices.Clone(v.items.Items), func(item *policy.Item) bool { return !item.Enforces() })
	return slices.DeleteFunc(v.fleet.matchingNoRule(suspects), func(item *policy.Item) bool {
		for _, name := range item.Names() {
			for s := range v.runsOf(item, name) {
				if s.kind() == whole && !s.hasNotTried(item) {
					return false
				}
			}
		}
		return true
	})
}

// hasNotTried reports whether the item may match a summary that the run withholds, unknown to the plan.
func (r *run) hasNotTried(item *policy.Item) bool {
	if !item.Pattern.IsForSummaries() || item.Pattern.Matches(rule.Rule{}) {
		return false
	}
	for read := range r.patterns {
		if read.text == item.Pattern.Text {
			return false
		}
	}
	return slices.ContainsFunc(r.rules, judged.isWithheld)
}

// untried returns the stack's items for which hasNotTried holds.
func (s *stack) untried(p policy.Policy) []*policy.Item {
	items := p.Matching(s.name, rule.Rule{Summary: rule.Late[string]()})
	return slices.DeleteFunc(items, func(item *policy.Item) bool { return !s.hasNotTried(item) })
}

// everywhere returns an item that enforces a pattern in every stack, and so can stand for the pattern in a policy.
func everywhere(p policy.Pattern) *policy.Item {
	return &policy.Item{Kind: policy.PolicyEnforce, Pattern: p}
}

// matchingNoRule tries each item's pattern on the rules of every stack, and not only of its own.
func (f *Fleet) matchingNoRule(items []*policy.Item) []*policy.Item {
	suspects := map[*policy.Item]*policy.Item{}
	for _, item := range items {
		suspects[everywhere(item.Pattern)] = item
	}
	var index policy.Policy
	for _, s := range f.stacks {
		if len(suspects) == 0 {
			break
		}
		// Most patterns match early. The index is made again without them, each time that half are gone.
		if index.Items == nil || len(suspects) <= len(index.Items)/2 {
			index = policy.New(slices.Collect(maps.Keys(suspects)))
		}
		for _, r := range s.rules {
			// Taken for a blank text, an unknown code or summary matches only the patterns that it is sure to.
			known := r.rule()
			known.Code.Is = rule.Known
			if known.Summary.Is == rule.Unknown {
				known.Summary.Is = rule.Known
			}
			for _, item := range index.Matching("", known) {
				delete(suspects, item)
			}
		}
	}
	return slices.Collect(maps.Values(suspects))
}
