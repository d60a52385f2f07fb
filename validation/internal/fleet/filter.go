package fleet

import (
	"errors"
	"fmt"
	"slices"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

// StackFilter picks stacks as the stack of an item does. The nil filter picks them all.
type StackFilter []policy.StackPattern

func (filter StackFilter) picks(name string) bool {
	isPicked := filter == nil
	for _, pattern := range filter {
		if pattern.Matches(name) {
			if pattern.Excludes {
				return false
			}
			isPicked = true
		}
	}
	return isPicked
}

// validate returns an error if one of the patterns matches no stack of the fleet, and none of some other names.
func (filter StackFilter) validate(f *Fleet, names ...string) error {
	for _, s := range f.stacks {
		names = append(names, s.name)
	}
	for _, pattern := range filter {
		if !slices.ContainsFunc(names, pattern.Matches) {
			return fmt.Errorf("--stack %q matches no stack of the reports", pattern.Text)
		}
	}
	if filter != nil && !slices.ContainsFunc(names, filter.picks) {
		return errors.New(`--stack leaves no stack. Beside an exclusion, say what to include, as in --stack "*"`)
	}
	return nil
}

func (f *Fleet) Only(filter StackFilter) (*Fleet, error) {
	part := *f
	part.stacks = slices.DeleteFunc(slices.Clone(f.stacks), func(s *stack) bool { return !filter.picks(s.name) })
	return &part, filter.validate(f)
}

// concerns reports whether one of the names in an item's stack is for a stack that the filter picks.
func (v inventory) concerns(filter StackFilter, item *policy.Item, name policy.StackPattern) bool {
	if filter == nil || !name.HasWildcard() {
		return filter.picks(name.Example())
	}
	for s := range v.runsOf(item, name) {
		if filter.picks(s.name) {
			return true
		}
	}
	return false
}

// RuleFilter picks rules as the rule of an item does. The zero filter picks them all.
type RuleFilter struct{ items policy.Policy }

// RuleFilter returns an error if one of the patterns matches no rule of the fleet, and none of some other rules.
func (f *Fleet) RuleFilter(patterns []policy.Pattern, others ...rule.Rule) (RuleFilter, error) {
	var items []*policy.Item
	for _, pattern := range patterns {
		item := everywhere(pattern)
		if !slices.ContainsFunc(others, pattern.Matches) && f.matchingNoRule([]*policy.Item{item}) != nil {
			return RuleFilter{}, fmt.Errorf("--rule %q matches no rule of the reports", pattern.Text)
		}
		items = append(items, item)
	}
	return RuleFilter{policy.New(items)}, nil
}

func (filter RuleFilter) mayPick(r rule.Rule) bool {
	return filter.items.Items == nil || filter.items.Matching("", r) != nil
}
