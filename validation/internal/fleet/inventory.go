package fleet

import (
	"iter"
	"slices"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
)

// inventory holds a fleet's rules against the items of a policy, or of the reports.
type inventory struct {
	fleet *Fleet
	dated Dated
	items policy.Policy
	// reported is nil unless the items were made from the reports' lines.
	reported map[*policy.Item]origin
	// stacksOf has the stacks that each name or exclusion of the items matches.
	stacksOf   map[policy.StackKey][]*stack
	exclusions map[*policy.Item][]policy.StackPattern

	// The rest is filled in by withRules.
	shown map[use]need
	// contacts has whom to ask about each item, as the first rule that it matches shows.
	contacts map[*policy.Item]string
}

// origin is the list in which the plans read a pattern.
type origin struct {
	setting      string
	hasExclusion bool
}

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
	known, origins := map[identity]*policy.Item{}, map[*policy.Item]origin{}
	for _, s := range f.stacks {
		excluding := s.settingsThatExclude()
		for p := range s.patterns {
			kind, id := kindLike(p.setting), identity{p, s}
			if kind == "" || given.IsGiven && policy.KindOf(p.setting).IsOfThePolicy() {
				continue
			}
			if kind != policy.BlockWaiver {
				id.owner = nil
			}
			if known[id] == nil {
				known[id] = p.item(kind)
				if !known[id].Pattern.Excludes {
					items = append(items, known[id])
				}
			}
			known[id].Stacks = append(known[id].Stacks, policy.StackNamed(s.label()))
			origins[known[id]] = origin{p.setting, excluding[p.setting]}
		}
	}
	return inventory{fleet: f, dated: given, items: policy.New(items), reported: origins}.withStacks()
}

// kindLike returns the kind of item that a setting's patterns are or act like, or "" for a setting of a later version.
func kindLike(setting string) policy.Kind {
	switch role, isARole := policy.RoleOf(setting); {
	case !isARole:
		return policy.KindOf(setting)
	case role.Outcome() == policy.Failed:
		return policy.PolicyEnforce
	default:
		return policy.BlockWaiver
	}
}

// nameOf returns the name by which the items know a stack.
func (v inventory) nameOf(s *stack) string {
	if v.reported != nil {
		return s.label()
	}
	return s.name
}

func (v inventory) matching(s *stack, r judged) []*policy.Item {
	return v.items.Matching(v.nameOf(s), r.rule())
}

func (v inventory) withStacks() inventory {
	v.stacksOf, v.exclusions = map[policy.StackKey][]*stack{}, map[*policy.Item][]policy.StackPattern{}
	for _, s := range v.fleet.stacks {
		for _, name := range v.items.StacksMatching(v.nameOf(s)) {
			v.stacksOf[name] = append(v.stacksOf[name], s)
		}
	}
	for _, item := range v.items.Items {
		if names := item.Exclusions(); len(names) > 0 {
			v.exclusions[item] = names
		}
	}
	return v
}

// runsOf yields the stacks in which an item applies by one of the names in its stack.
func (v inventory) runsOf(item *policy.Item, name policy.StackPattern) iter.Seq[*stack] {
	return func(yield func(*stack) bool) {
		for _, s := range v.stacksOf[name.Key()] {
			isExcluded := slices.ContainsFunc(v.exclusions[item], func(p policy.StackPattern) bool { return p.Matches(s.name) })
			if !isExcluded && !yield(s) {
				return
			}
		}
	}
}

func (v inventory) withRules() inventory {
	v.shown, v.contacts = map[use]need{}, map[*policy.Item]string{}
	if v.items.Items == nil {
		return v
	}
	for _, s := range v.fleet.stacks {
		for _, r := range s.rules {
			for _, item := range slices.DeleteFunc(v.matching(s, r), (*policy.Item).Tightens) {
				v.takeRule(use{item, s}, r)
				if v.contacts[item] == "" {
					v.contacts[item] = v.dated.contactFor(item, s.name, r.rule())
				}
			}
		}
	}
	return v
}

func (v inventory) addMisses(result *findings.Result) {
	for _, item := range v.items.Items {
		for _, name := range item.Stacks {
			if v.stacksOf[name.Key()] == nil {
				result.Add(findings.NoStack, aboutItem(item, name), v.termsOf(item, name))
			}
		}
	}
	for _, item := range v.unmatched() {
		result.Add(findings.Unmatched, findings.Finding{Rule: item.Pattern.Text}, v.termsOf(item, policy.EveryStack()))
	}
}

func (v inventory) termsOf(item *policy.Item, name policy.StackPattern) findings.Terms {
	if v.reported != nil && item.Reason == "" {
		return inState("In " + v.reported[item].setting)
	}
	if v.contacts[item] == "" {
		return v.dated.termsIn(item, name)
	}
	terms := v.dated.termsOf(item)
	terms.Contact = v.contacts[item]
	return terms
}
