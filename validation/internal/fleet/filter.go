package fleet

// This file lets a command look at some stacks or some rules only.

import (
	"errors"
	"fmt"

	"terraform-provider-validation/validation/internal/policy"
)

// StackFilter picks stacks as the stack of an item does. The nil filter picks them all.
type StackFilter []policy.StackPattern

// picker returns a test for the names that the filter picks.
func (filter StackFilter) picker() func(name string) bool {
	everyRule, _ := policy.ParsePattern("*")
	p := policy.New([]*policy.Item{{Kind: policy.PolicyWaiver, Pattern: everyRule, Stacks: filter}})
	return func(name string) bool { return p.ItemsFor(name) != nil }
}

// Only returns the stacks that the filter picks, or an error if one of its patterns matches none.
func (f *Fleet) Only(filter StackFilter) (*Fleet, error) {
	for _, pattern := range filter {
		pattern.Excludes = false
		if f.picked(StackFilter{pattern}) == nil {
			return nil, fmt.Errorf("--stack %q matches no stack of the reports", pattern.Text)
		}
	}
	part := *f
	if part.stacks = f.picked(filter); filter != nil && part.stacks == nil {
		return nil, errors.New(`--stack leaves no stack. Beside an exclusion, say what to include, as in --stack "*"`)
	}
	return &part, nil
}

func (f *Fleet) picked(filter StackFilter) (stacks []*stack) {
	picks := filter.picker()
	for _, s := range f.stacks {
		if picks(s.name) {
			stacks = append(stacks, s)
		}
	}
	return stacks
}

// RuleFilter picks rules as the rule of an item does. The zero filter picks them all.
type RuleFilter struct{ items policy.Policy }

// RuleFilter returns an error if one of the patterns matches no rule of the fleet.
func (f *Fleet) RuleFilter(patterns []policy.Pattern) (RuleFilter, error) {
	var items []*policy.Item
	for _, pattern := range patterns {
		items = append(items, everywhere(pattern))
		if f.matchingNoRule(items[len(items)-1:]) != nil {
			return RuleFilter{}, fmt.Errorf("--rule %q matches no rule of the reports", pattern.Text)
		}
	}
	return RuleFilter{policy.New(items)}, nil
}

func (filter RuleFilter) mayPick(r judged) bool {
	return filter.items.Items == nil || filter.items.Matching("", r.rule()) != nil
}

// view reports whether one of the names in an item's stack concerns a stack that a filter picks.
type view func(item *policy.Item, name policy.StackPattern) bool

func (v inventory) through(filter StackFilter) view {
	if filter == nil {
		return func(*policy.Item, policy.StackPattern) bool { return true }
	}
	applies, matches := map[*policy.Item]bool{}, map[policy.StackKey]bool{}
	for _, s := range v.fleet.picked(filter) {
		for _, name := range v.items.StacksMatching(v.nameOf(s)) {
			matches[name] = true
		}
		for _, item := range v.items.ItemsFor(v.nameOf(s)) {
			applies[item] = true
		}
	}
	picks := filter.picker()
	return func(item *policy.Item, name policy.StackPattern) bool {
		// The second test is for a stack that the reports lack.
		return applies[item] && matches[name.Key()] || !name.HasWildcard() && picks(name.Example())
	}
}
