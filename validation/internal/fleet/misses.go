package fleet

// This file finds the patterns that match nothing, as after a typing mistake or a new name.

import (
	"maps"
	"slices"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

// addMisses finds the names that match no stack and the patterns that enforce or promote no rule.
func (v inventory) addMisses(result *findings.Result) {
	var suspects []*policy.Item
	for _, item := range v.items.Items {
		for _, name := range item.Stacks {
			if !v.present[name.Key()] {
				result.Add(findings.NoStack, aboutItem(item, name), v.termsOf(item, name))
			}
		}
		if isEnforce(item) {
			suspects = append(suspects, item)
		}
	}
	for _, item := range v.inPlainSight(v.fleet.matchingNoRule(suspects)) {
		result.Add(findings.Unmatched, findings.Finding{Rule: item.Pattern.Text}, v.dated.termsOf(item))
	}
}

// inPlainSight returns the items that apply to some stack, and to none in which a rule of theirs may have gone unseen.
func (v inventory) inPlainSight(items []*policy.Item) []*policy.Item {
	index, applies, isHidden := policy.New(items), map[*policy.Item]bool{}, map[*policy.Item]bool{}
	for _, s := range v.fleet.stacks {
		if v.isReported && s.isIncomplete() && !s.hasLines() {
			return nil // The plan died before it could tell which patterns it has.
		}
		mayHide := s.kind() != whole || slices.ContainsFunc(s.rules, judged.isVague)
		for _, item := range index.ItemsFor(v.nameOf(s)) {
			applies[item], isHidden[item] = true, isHidden[item] || mayHide
		}
	}
	return slices.DeleteFunc(slices.Clone(items), func(item *policy.Item) bool {
		return !applies[item] || isHidden[item] || item.Pattern.IsForSummaries() && v.fleet.withholdsFrom(item.Pattern)
	})
}

// withholdsFrom reports whether some plan withheld a summary, and did not try this pattern on it.
func (f *Fleet) withholdsFrom(p policy.Pattern) bool {
	return slices.ContainsFunc(f.stacks, func(s *stack) bool {
		wasRead := slices.ContainsFunc(s.patterns, func(read pattern) bool { return read.text == p.Text })
		return !wasRead && slices.ContainsFunc(s.rules, judged.isWithheld)
	})
}

// everywhere returns an item that enforces a pattern in every stack, and so can stand for the pattern in a policy.
func everywhere(p policy.Pattern) *policy.Item {
	return &policy.Item{Kind: policy.PolicyEnforce, Pattern: p}
}

// matchingNoRule tries each item's pattern on the rules of every stack, and not only of its own.
func (f *Fleet) matchingNoRule(items []*policy.Item) []*policy.Item {
	suspects := map[*policy.Item]*policy.Item{}
	for _, item := range items {
		suspects[everywhere(item.Pattern)] = item
	}
	var index policy.Policy
	for _, s := range f.stacks {
		if len(suspects) == 0 {
			break
		}
		// Most patterns match early. The index is made again without them, each time that half are gone.
		if index.Items == nil || len(suspects) <= len(index.Items)/2 {
			index = policy.New(slices.Collect(maps.Keys(suspects)))
		}
		for _, r := range s.rules {
			// Taken for a blank text, an unknown code or summary matches only the patterns that it is sure to.
			known := r.rule()
			known.Code.Is = rule.Known
			if known.Summary.Is == rule.Unknown {
				known.Summary.Is = rule.Known
			}
			for _, item := range index.Matching("", known) {
				delete(suspects, item)
			}
		}
	}
	return slices.Collect(maps.Values(suspects))
}
