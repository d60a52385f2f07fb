package fleet

// This file lets a command look at some stacks or some rules only.

import (
	"errors"
	"fmt"
	"slices"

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

// view tells which items of an inventory concern the stacks that a filter picks.
type view struct {
	filter StackFilter
	picks  func(name string) bool
	// inside and outside have the items that count in some stack which the filter picks, and in some other.
	inside, outside map[*policy.Item]bool
	// present has the names in the items' stacks that match a stack which the filter picks.
	present map[policy.StackKey]bool
}

func (v inventory) through(filter StackFilter) view {
	w := view{filter, filter.picker(), map[*policy.Item]bool{}, map[*policy.Item]bool{}, map[policy.StackKey]bool{}}
	if filter == nil {
		return w
	}
	for _, s := range v.fleet.stacks {
		side := w.outside
		if w.picks(s.name) {
			side = w.inside
			for _, key := range v.items.StacksMatching(v.nameOf(s)) {
				w.present[key] = true
			}
		}
		for _, item := range v.matching(s, anyRule) {
			side[item] = true
		}
	}
	return w
}

// shows reports whether one of the names in an item's stack concerns a stack that the filter picks.
func (w view) shows(item *policy.Item, name policy.StackPattern) bool {
	return w.inside[item] && w.present[name.Key()] || w.filter == nil || !name.HasWildcard() && w.picksAllOf(name)
}

// picksAllOf also speaks for the stacks that the reports lack.
func (w view) picksAllOf(name policy.StackPattern) bool {
	return w.picks(name.Example())
}

// holds reports whether an item is for no other stacks than those that the filter picks.
func (w view) holds(item *policy.Item) bool {
	return !w.outside[item] && !slices.ContainsFunc(item.Stacks, func(s policy.StackPattern) bool { return !s.Excludes && !w.picksAllOf(s) })
}
