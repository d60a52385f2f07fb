package fleet

// This file alone decides whether an item is stale. It does so in the same way for the
// items of a policy, and for the patterns that only the reports tell of.

import (
	"maps"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/check"
	"terraform-provider-validation/validation/internal/findings"
)

// inventory is some items, and the use that a fleet has for each.
type inventory struct {
	fleet *Fleet
	file  check.File
	// needed has the items that a rule which is not false matches, or may match.
	needed map[*check.Item]bool
	// present has the names and the exclusions of the items that match a stack of the fleet.
	present map[check.StackKey]bool
	// isReported is set if the items were made from the reports' lines.
	isReported bool
}

func tightens(item *check.Item) bool { return check.OutcomeOf(string(item.Kind)) == check.Failed }

// inventoryOf takes the items of a policy.
func (f *Fleet) inventoryOf(file check.File) inventory { return f.newInventory(file, false) }

// reportedInventory makes an item of each pattern that the plans read. A line does not say which
// item of the policy it is about, so the lines of all stacks that agree are taken for one item.
func (f *Fleet) reportedInventory(withPolicy bool) inventory {
	type identity struct {
		pattern
		// owner is nil for an item of the policy.
		owner *stack
	}
	var items []*check.Item
	known := map[identity]*check.Item{}
	for _, s := range f.stacks {
		here := check.StackNamed(s.label())
		for _, p := range s.patterns {
			kind, id := check.Kind(p.setting), identity{p, s}
			if kind.IsOfThePolicy() {
				id.owner = nil
			}
			parsed, _ := check.ParsePattern(p.text)
			if parsed.Excludes || check.OutcomeOf(p.setting) == "" || id.owner == nil && !withPolicy {
				continue
			}
			if known[id] == nil {
				known[id] = new(check.Waiving(kind, p.reason, p.end, false))
				known[id].Pattern = parsed
				items = append(items, known[id])
			}
			known[id].Stacks = append(known[id].Stacks, here)
		}
	}
	return f.newInventory(check.NewFile(items), true)
}

func (f *Fleet) newInventory(file check.File, isReported bool) inventory {
	v := inventory{f, file, map[*check.Item]bool{}, map[check.StackKey]bool{}, isReported}
	unknown := check.Value[string]{Is: check.Unknown}
	for _, s := range f.stacks {
		name := s.name
		if isReported {
			name = s.label()
		}
		for _, key := range file.StacksMatching(name) {
			v.present[key] = true
		}
		need := func(r rule) {
			for _, item := range file.Matching(name, r.core()) {
				v.needed[item] = true
			}
		}
		for r := range s.firing {
			need(r)
		}
		if s.mayHideRules() || isReported && s.vague {
			need(rule{code: unknown, summary: unknown})
		}
	}
	return v
}

// isUnneeded is false for an item that names a stack which the reports lack, since that stack may need it.
func (v inventory) isUnneeded(item *check.Item) bool {
	isAbsent := func(s check.StackPattern) bool { return !s.Excludes && v.lacks(s) }
	return !v.needed[item] && !slices.ContainsFunc(item.Stacks, isAbsent)
}

// lacks reports whether a pattern matches no stack of the fleet.
func (v inventory) lacks(pattern check.StackPattern) bool { return !v.present[pattern.Key()] }

// addMisses finds, among some of the items, the names that match no stack and the patterns that enforce or promote no rule.
func (v inventory) addMisses(result *findings.Result, p Policy, items []*check.Item) {
	for _, item := range items {
		for _, s := range item.Stacks {
			if v.lacks(s) {
				result.Add(findings.NoStack, findings.Finding{Stack: s.Text, Rule: item.Pattern.Text}, p.termsOf(item))
			}
		}
	}
	for _, item := range v.fleet.unmatched(items) {
		result.Add(findings.Unmatched, findings.Finding{Rule: item.Pattern.Text}, p.termsOf(item))
	}
}

// unmatched tries each pattern that enforces or promotes on the rules of every stack, and not only of its own.
func (f *Fleet) unmatched(items []*check.Item) []*check.Item {
	hasRules := slices.ContainsFunc(f.stacks, func(s *stack) bool { return s.rules != nil })
	if !hasRules || slices.ContainsFunc(f.stacks, func(s *stack) bool { return s.short }) {
		return nil
	}
	suspects := map[*check.Item]*check.Item{}
	for _, item := range items {
		if tightens(item) && !item.Pattern.Excludes {
			everywhere := check.Enforcing(time.Time{})
			everywhere.Pattern = item.Pattern
			suspects[&everywhere] = item
		}
	}
	file := check.NewFile(slices.Collect(maps.Keys(suspects)))
	for _, s := range f.stacks {
		for _, r := range s.rules {
			for _, item := range file.Matching("", check.Rule{Code: check.Of(r.code.V), Summary: check.Of(r.summary.V)}) {
				delete(suspects, item)
			}
		}
	}
	return slices.Collect(maps.Values(suspects))
}
