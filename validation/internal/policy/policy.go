// Package policy decides what becomes of a rule that fires, from a stack's settings and the
// central team's policy. It works on plain values, and reads no file, variable or clock.
//
// A plan and a command ask in the same way: match the rule once, which gives a [Case], and
// then call [Case.On] with a day. precedence.go has the order in which the settings count.
package policy

import (
	"slices"

	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"
)

// Policy is the central team's, for all stacks. The zero Policy has no items.
type Policy struct {
	Items []*Item
	// The items are filed by stack, and then by rule. Otherwise a report of a whole
	// fleet would take each of its rules past each of the fleet's waivers.
	byStack index[*group]
	// A stack with no name gets the strictest reading: every item of enforce
	// includes it, and every other item that has an exclusion excludes it.
	namelessIn, namelessOut *group
}

// group holds the items that have one pattern in their stack, as places in Policy.Items.
type group struct {
	stack             StackPattern
	byCode, bySummary index[int]
}

func New(items []*Item) Policy {
	p := Policy{Items: items, namelessIn: &group{}, namelessOut: &group{stack: StackPattern{Excludes: true}}}
	groups, everywhere := map[StackKey]*group{}, []StackPattern{EveryStack()}
	for place, item := range items {
		stacks := item.Stacks
		if stacks == nil {
			stacks = everywhere
		}
		for _, s := range stacks {
			key := s.Key()
			if groups[key] == nil {
				groups[key] = &group{stack: s}
				p.byStack.add(s.name, groups[key])
			}
			groups[key].add(&item.Pattern, place)
		}
		if item.Kind == PolicyEnforce {
			p.namelessIn.add(&item.Pattern, place)
		} else if slices.ContainsFunc(stacks, func(s StackPattern) bool { return s.Excludes }) {
			p.namelessOut.add(&item.Pattern, place)
		}
	}
	return p
}

func (g *group) add(p *Pattern, place int) {
	if p.summary != nil {
		g.bySummary.add(p.summary, place)
	} else {
		g.byCode.add(p.wholeCode(), place)
	}
}

func (g *group) appendCandidates(places []int, t *target) []int {
	if t.name.Is == rule.Unknown {
		places = g.byCode.appendAll(places)
	} else {
		places = g.byCode.appendCandidates(places, t.name.V+"@"+t.subject)
	}
	if t.summary.Is == rule.Unknown || t.summaryMatches != nil {
		return g.bySummary.appendAll(places)
	}
	return g.bySummary.appendCandidates(places, t.summary.V)
}

// groupsOf is the one place that matches a stack's name.
func (p *Policy) groupsOf(stack string) []*group {
	stack = text.Plain(stack)
	candidates := p.byStack.appendCandidates(nil, stack)
	return slices.DeleteFunc(candidates, func(g *group) bool { return !g.stack.name.matches(stack) })
}

// StacksMatching returns the names and the exclusions, in the stack of any item, that match a name.
func (p *Policy) StacksMatching(stack string) (keys []StackKey) {
	for _, g := range p.groupsOf(stack) {
		keys = append(keys, g.stack.Key())
	}
	return keys
}

// ItemsFor returns the items that apply in a stack, in order, whether or not they are in force.
func (p *Policy) ItemsFor(stack string) []*Item {
	return p.matching(stack, &target{name: rule.Late[string](), summary: rule.Late[string]()})
}

func (p *Policy) Matching(stack string, r rule.Rule) []*Item { return p.matching(stack, targetOf(r)) }

func (p *Policy) matching(stack string, t *target) (items []*Item) {
	if p.Items == nil {
		return nil
	}
	groups := p.groupsOf(stack)
	if text.IsBlank(stack) {
		groups = slices.DeleteFunc(groups, func(g *group) bool { return g.stack.Excludes })
		groups = append(groups, p.namelessIn, p.namelessOut)
	}
	var included, excluded []int
	for _, g := range groups {
		if g.stack.Excludes {
			excluded = g.appendCandidates(excluded, t)
		} else {
			included = g.appendCandidates(included, t)
		}
	}
	slices.Sort(included)
	slices.Sort(excluded)
	for _, place := range slices.Compact(included) {
		if _, isExcluded := slices.BinarySearch(excluded, place); !isExcluded && p.Items[place].matches(t) != no {
			items = append(items, p.Items[place])
		}
	}
	return items
}
