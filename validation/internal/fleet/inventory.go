package fleet

// This file holds a fleet's rules against some items. It does so in the same way for
// the items of a policy, and for the patterns that only the reports tell of.

import (
	"slices"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
)

// pair is an item, and one of the names in its stack.
type pair struct {
	item  *policy.Item
	stack policy.StackKey
}

// everyItem stands in a pair for all the items that have the pair's name in their stack.
var everyItem = new(policy.Item)

// evidence is what the runs show of a pair. The greatest that any rule gives counts.
type evidence int

const (
	// isFalse is for a pair that matches a false rule of a resource.
	isFalse evidence = iota + 1
	// mayFire is for a pair that may match a rule that is true or unknown, or that applies to a run that is not whole.
	mayFire
)

// inventory is some items, and what a fleet shows of each.
type inventory struct {
	fleet *Fleet
	dated Dated
	items policy.Policy
	// isReported is set if the items were made from the reports' lines.
	isReported bool

	// besideExclusions has the reported patterns whose list also has an exclusion.
	besideExclusions map[*policy.Item]bool
	// present has the names and the exclusions of the items that match a stack of the fleet.
	present map[policy.StackKey]bool

	// The rest is filled in by withEvidence.
	evidence   map[pair]evidence
	superseded map[pair]bool
	// contacts has whom to ask about each item, as the first rule that it matches shows.
	contacts map[*policy.Item]string
}

// tightens reports whether an item enforces or promotes. Any other lets rules pass.
func tightens(item *policy.Item) bool { return policy.OutcomeOf(string(item.Kind)) == policy.Failed }

// inventoryOf takes all or some of a policy's items.
func (f *Fleet) inventoryOf(p Dated, items policy.Policy) inventory {
	return inventory{fleet: f, dated: p, items: items}.withStacks()
}

// reportedInventory makes an item of each pattern that the plans read. A line does not say which
// item of the policy it is about, so the lines of all stacks that agree are taken for one item.
func (f *Fleet) reportedInventory(given Dated) inventory {
	type identity struct {
		pattern
		// owner is set for a pattern that is judged in its own stack alone.
		owner *stack
	}
	var items []*policy.Item
	known, besideExclusions := map[identity]*policy.Item{}, map[*policy.Item]bool{}
	for _, s := range f.stacks {
		here, excluding := policy.StackNamed(s.label()), s.settingsThatExclude()
		for _, p := range s.patterns {
			kind, id, outcome := policy.Kind(p.setting), identity{p, s}, policy.OutcomeOf(p.setting)
			if outcome == "" || kind.IsOfThePolicy() && given.IsGiven {
				continue
			}
			if kind.IsOfThePolicy() || outcome == policy.Failed {
				id.owner = nil
			}
			item := known[id]
			if item == nil {
				item = &policy.Item{Kind: kind, Reason: p.reason, End: p.end}
				if item.Pattern, _ = policy.ParsePattern(p.text); !item.Pattern.Excludes {
					items = append(items, item)
				}
			}
			item.Stacks, known[id] = append(item.Stacks, here), item
			if excluding[p.setting] {
				besideExclusions[item] = true
			}
		}
	}
	return inventory{fleet: f, dated: given, items: policy.New(items), isReported: true, besideExclusions: besideExclusions}.withStacks()
}

// nameOf returns the name by which the items know a stack.
func (v inventory) nameOf(s *stack) string {
	if v.isReported {
		return s.label()
	}
	return s.name
}

// matching returns the items of a stack that match a rule, or may.
func (v inventory) matching(s *stack, r judged) []*policy.Item {
	return v.items.Matching(v.nameOf(s), r.rule())
}

func (v inventory) withStacks() inventory {
	v.present = map[policy.StackKey]bool{}
	for _, s := range v.fleet.stacks {
		for _, name := range v.items.StacksMatching(v.nameOf(s)) {
			v.present[name] = true
		}
	}
	return v
}

func (v inventory) withEvidence() inventory {
	v.evidence, v.superseded, v.contacts = map[pair]evidence{}, supersededAmong(v.items.Items), map[*policy.Item]string{}
	if v.items.Items != nil {
		for _, s := range v.fleet.stacks {
			v.takeStack(s)
		}
	}
	return v
}

func (v inventory) takeStack(s *stack) {
	names := v.items.StacksMatching(v.nameOf(s))
	add := func(item *policy.Item, e evidence) {
		for _, name := range names {
			v.evidence[pair{item, name}] = max(v.evidence[pair{item, name}], e)
		}
	}
	for _, r := range s.rules {
		for _, item := range v.matching(s, r) {
			switch {
			case tightens(item):
				continue
			case r.verdict != nil:
				add(item, mayFire)
			case r.isOfAResource && item.Pattern.Matches(r.rule()):
				add(item, isFalse)
			}
			if v.contacts[item] == "" {
				v.contacts[item] = v.dated.contactFor(item, s.name, r.rule())
			}
		}
	}
	switch {
	case s.kind() == whole:
	case v.nameOf(s) == "" || slices.ContainsFunc(names, policy.StackKey.Excludes):
		for _, item := range v.items.ItemsFor(v.nameOf(s)) {
			add(item, mayFire)
		}
	default:
		// No item excludes the stack, so one entry can stand for them all. A bad night would otherwise take stacks times items.
		add(everyItem, mayFire)
	}
}

// termsOf takes one of the names in the item's stack. An item that matches no rule may still show which enforce it is for.
func (v inventory) termsOf(item *policy.Item, name policy.StackPattern) findings.Terms {
	if v.contacts[item] == "" {
		return v.dated.termsIn(item, name)
	}
	terms := v.dated.termsOf(item)
	terms.Contact = v.contacts[item]
	return terms
}
