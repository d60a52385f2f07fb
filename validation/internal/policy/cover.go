package policy

// This file compares items by their text alone, and so for every rule and stack that there may ever be.

import (
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/rule"
)

// unspellable is a character that only a wildcard matches, since it is not UTF-8.
const unspellable = "\xff"

// Covering returns the items that match every rule that an item does, wherever one of the names in its stack applies.
// It takes no notice of lists and dates, nor of the exclusions of enforce.
func (p *Policy) Covering(item *Item, name StackPattern) []*Item {
	probe := targetOf(item.Pattern.exampleWith(unspellable))
	if !item.Pattern.IsForSummaries() {
		probe.summary = rule.Late[string]()
	}
	if item.Tightens() && item.Pattern.IsStar() {
		probe.name.V = "" // It also enforces the rules that have no code.
	}
	isOnlyItsExclusion := func(s StackPattern) bool {
		return s.Excludes && !slices.ContainsFunc(item.Stacks, s.Equals)
	}
	return slices.DeleteFunc(p.matching(strings.Join(name.name, unspellable), probe), func(other *Item) bool {
		mayLeaveAStackOut := name.HasWildcard() && slices.ContainsFunc(other.Stacks, isOnlyItsExclusion)
		return other.Pattern.Excludes || other.matches(probe) != yes || mayLeaveAStackOut
	})
}

// MayOverlap is false only if no rule can match both patterns.
func (p *Pattern) MayOverlap(other *Pattern) bool {
	return len(p.name) != 1 || other.IsForSummaries() || other.name.matches(p.name[0])
}
