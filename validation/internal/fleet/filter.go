package fleet

// This file lets a command look at some stacks or some rules only.

import (
	"errors"
	"fmt"
	"slices"

	"terraform-provider-validation/validation/internal/check"
)

// StackFilter picks stacks as the stack of an item does. The nil filter picks them all.
type StackFilter []check.StackPattern

// Only returns the stacks that the filter picks, or an error if one of its patterns matches none.
func (f *Fleet) Only(filter StackFilter) (*Fleet, error) {
	for _, pattern := range filter {
		if !slices.ContainsFunc(f.stacks, func(s *stack) bool { return pattern.Matches(s.name) }) {
			return nil, fmt.Errorf("--stack %q matches no stack of the reports", pattern.Text)
		}
	}
	part := *f
	part.stacks = slices.DeleteFunc(slices.Clone(f.stacks), func(s *stack) bool { return !check.Covers(filter, s.name) })
	if filter != nil && len(part.stacks) == 0 {
		return nil, errors.New(`--stack leaves no stack. Beside an exclusion, say what to include, as in --stack "*"`)
	}
	return &part, nil
}

// RuleFilter picks rules as the rule of an item does. The zero filter picks them all.
type RuleFilter struct{ file check.File }

// RuleFilter returns an error if one of the patterns matches no rule of the fleet.
func (f *Fleet) RuleFilter(patterns []check.Pattern) (RuleFilter, error) {
	var items []*check.Item
	for _, pattern := range patterns {
		items = append(items, everywhere(pattern))
		if f.matchingNoRule(items[len(items)-1:]) != nil {
			return RuleFilter{}, fmt.Errorf("--rule %q matches no rule of the reports", pattern.Text)
		}
	}
	return RuleFilter{check.NewFile(items)}, nil
}

func (filter RuleFilter) mayPick(r rule) bool {
	return filter.file.Items == nil || filter.file.Matching("", r.core()) != nil
}

// view tells which items of an inventory concern the stacks that a filter picks.
type view struct {
	filter StackFilter
	// inside and outside have the items that count in some stack which the filter picks, and in some other.
	inside, outside map[*check.Item]bool
	// present has the names in the items' stacks that match a stack which the filter picks.
	present map[check.StackKey]bool
}

func (v inventory) through(filter StackFilter) view {
	w := view{filter, map[*check.Item]bool{}, map[*check.Item]bool{}, map[check.StackKey]bool{}}
	if filter == nil {
		return w
	}
	for _, s := range v.fleet.stacks {
		side := w.outside
		if check.Covers(filter, s.name) {
			side = w.inside
			for _, key := range v.file.StacksMatching(v.nameOf(s)) {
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
func (w view) shows(item *check.Item, name check.StackPattern) bool {
	return w.inside[item] && w.present[name.Key()] || w.filter == nil || name.Literal() != "" && w.picksAllOf(name)
}

// picksAllOf also speaks for the stacks that the reports lack.
func (w view) picksAllOf(name check.StackPattern) bool { return check.Covers(w.filter, name.Example()) }

// holds reports whether an item is for no other stacks than those that the filter picks.
func (w view) holds(item *check.Item) bool {
	return !w.outside[item] && !slices.ContainsFunc(item.Stacks, func(s check.StackPattern) bool { return !s.Excludes && !w.picksAllOf(s) })
}
