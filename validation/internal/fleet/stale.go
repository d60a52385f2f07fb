package fleet

// This file alone decides whether an item is still needed. It does so in the same way for
// the items of a policy, and for the patterns that only the reports tell of.

import (
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
)

// use is what a fleet's rules make of an item that lets rules pass. The greatest that any rule gives counts.
type use int

const (
	// gone is for an item that matches no rule. Its rule was deleted, or the CLI put it off.
	gone use = iota
	// fixed is for an item that matches a rule which is false.
	fixed
	// needed is for an item that matches a rule which is true, unknown or hidden, or may match one.
	needed
)

// inventory is some items, and the use that a fleet has for each.
type inventory struct {
	fleet *Fleet
	dated Dated
	items policy.Policy
	// isReported is set if the items were made from the reports' lines.
	isReported bool

	uses map[*policy.Item]use
	// present has the names and the exclusions of the items that match a stack of the fleet.
	present  map[policy.StackKey]bool
	unneeded map[*policy.Item]bool
	// contacts has whom to ask about each item, as the first rule that it matches shows.
	contacts map[*policy.Item]string
}

func tightens(item *policy.Item) bool { return policy.OutcomeOf(string(item.Kind)) == policy.Failed }

// inventoryOf takes all or some of a policy's items.
func (f *Fleet) inventoryOf(p Dated, items policy.Policy) inventory {
	return inventory{fleet: f, dated: p, items: items}.taken()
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
	known := map[identity]*policy.Item{}
	for _, s := range f.stacks {
		here := policy.StackNamed(s.label())
		for _, p := range s.patterns {
			kind, id, outcome := policy.Kind(p.setting), identity{p, s}, policy.OutcomeOf(p.setting)
			if outcome == "" || kind.IsOfThePolicy() && given.IsGiven {
				continue
			}
			if kind.IsOfThePolicy() || outcome == policy.Failed {
				id.owner = nil
			}
			if known[id] == nil {
				known[id] = &policy.Item{Kind: kind, Reason: p.reason, End: p.end}
				if known[id].Pattern, _ = policy.ParsePattern(p.text); !known[id].Pattern.Excludes {
					items = append(items, known[id])
				}
			}
			known[id].Stacks = append(known[id].Stacks, here)
		}
	}
	return inventory{fleet: f, dated: given, items: policy.New(items), isReported: true}.taken()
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

// taken returns the inventory with each item's use worked out.
func (v inventory) taken() inventory {
	v.uses, v.present, v.unneeded = map[*policy.Item]use{}, map[policy.StackKey]bool{}, map[*policy.Item]bool{}
	v.contacts = map[*policy.Item]string{}
	if len(v.items.Items) == 0 {
		return v
	}
	for _, s := range v.fleet.stacks {
		for _, key := range v.items.StacksMatching(v.nameOf(s)) {
			v.present[key] = true
		}
		v.takeStack(s)
	}
	// A stack that the reports lack may need its items.
	isAbsent := func(s policy.StackPattern) bool { return !s.Excludes && !v.present[s.Key()] }
	for _, item := range v.items.Items {
		v.unneeded[item] = !tightens(item) && v.uses[item] != needed && !slices.ContainsFunc(item.Stacks, isAbsent)
	}
	return v
}

func (v inventory) takeStack(s *stack) {
	needsAll := s.mayHideRules()
	for _, r := range s.rules {
		for _, item := range v.matching(s, r) {
			switch {
			case tightens(item):
				continue
			case r.verdict != nil:
				v.uses[item] = needed
			case item.Pattern.Matches(r.rule()):
				v.uses[item] = max(v.uses[item], fixed)
			}
			if v.contacts[item] == "" {
				v.contacts[item] = v.dated.contactFor(item, s.name, r.rule())
			}
		}
		// An unknown code or summary keeps every reported pattern of its stack, whichever of the two that pattern is for.
		needsAll = needsAll || v.isReported && r.verdict != nil && r.isVague()
	}
	if needsAll {
		for _, item := range v.matching(s, anyRule) {
			v.uses[item] = needed
		}
	}
}

func (v inventory) hasUnneededIn(s *stack) bool {
	return slices.ContainsFunc(v.matching(s, anyRule), func(item *policy.Item) bool { return v.unneeded[item] })
}

// termsOf takes one of the names in the item's stack. An item that matches no rule may still show which enforce it is for.
func (v inventory) termsOf(item *policy.Item, s policy.StackPattern) findings.Terms {
	terms := v.dated.termsOf(item)
	if terms.Contact = v.contacts[item]; terms.Contact == "" {
		terms.Contact = v.dated.contactFor(item, s.Example(), item.Pattern.Example())
	}
	return terms
}

// caveatOn says what to know before deleting an item that is no longer needed, or returns "".
func (v inventory) caveatOn(item *policy.Item, isSuperseded bool) string {
	var doubts []string
	if isSuperseded {
		doubts = append(doubts, "Another item has the same rule and stack, and ends later.")
	}
	hasWildcard := func(s policy.StackPattern) bool { return !s.Excludes && s.HasWildcard() }
	if v.isReported && item.Kind.IsOfThePolicy() || !v.isReported && !isSuperseded && slices.ContainsFunc(item.Stacks, hasWildcard) {
		doubts = append(doubts, "Other stacks, which these reports lack, may still need it.")
	}
	if v.uses[item] == gone && !isSuperseded {
		doubts = append(doubts, "The plans show no such rule, but the CLI may have put it off until apply.")
	}
	return strings.Join(doubts, " ")
}
