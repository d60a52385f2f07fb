package fleet

// This file finds the patterns that match nothing, as after a typing mistake or a new name.

import (
	"maps"
	"slices"

	"terraform-provider-validation/validation/internal/findings"
	"terraform-provider-validation/validation/internal/policy"
)

const mayBeHidden = "The rule may be hidden by an incomplete plan or an unknown code, in"

// addMisses finds the names that match no stack and the patterns that enforce or promote no rule.
func (v inventory) addMisses(result *findings.Result) {
	for _, item := range v.items.Items {
		for _, s := range item.Stacks {
			if !v.present[s.Key()] {
				result.Add(findings.NoStack, aboutItem(item, s), v.termsOf(item, s))
			}
		}
	}
	unmatched := v.fleet.unmatched(v.items.Items)
	hiddenIn := v.hidingPlaces(policy.New(unmatched))
	for _, item := range unmatched {
		terms := v.dated.termsOf(item)
		if stacks := hiddenIn[item]; stacks != nil {
			terms = terms.But(mayBeHidden, stacks)
		}
		result.Add(findings.Unmatched, findings.Finding{Rule: item.Pattern.Text}, terms)
	}
}

// unmatched tries each pattern that enforces or promotes on the rules of every stack, and not only of its own.
func (f *Fleet) unmatched(items []*policy.Item) []*policy.Item {
	hasRules := slices.ContainsFunc(f.stacks, func(s *stack) bool { return s.rules != nil || s.kind() == whole })
	if !hasRules || slices.ContainsFunc(f.stacks, func(s *stack) bool { return s.short }) {
		return nil
	}
	isNoSuspect := func(item *policy.Item) bool { return !tightens(item) || item.Pattern.Excludes }
	return f.matchingNoRule(slices.DeleteFunc(slices.Clone(items), isNoSuspect))
}

// everywhere returns an item that enforces a pattern in every stack, and so can stand for the pattern in a policy.Policy.
func everywhere(pattern policy.Pattern) *policy.Item {
	return &policy.Item{Kind: policy.PolicyEnforce, Pattern: pattern}
}

// matchingNoRule takes no notice of the items' stacks.
func (f *Fleet) matchingNoRule(items []*policy.Item) []*policy.Item {
	suspects := map[*policy.Item]*policy.Item{}
	for _, item := range items {
		suspects[everywhere(item.Pattern)] = item
	}
	var file policy.Policy
	for _, s := range f.stacks {
		if len(suspects) == 0 {
			break
		}
		// Most patterns match early. The file is made again without them, each time that half are gone.
		if file.Items == nil || len(suspects) <= len(file.Items)/2 {
			file = policy.New(slices.Collect(maps.Keys(suspects)))
		}
		for _, r := range s.rules {
			for _, item := range file.Matching("", r.rule()) {
				if !r.isVague() || item.Pattern.Matches(r.rule()) {
					delete(suspects, item)
				}
			}
		}
	}
	return slices.Collect(maps.Values(suspects))
}

// hidingPlaces names, for each item, those of its stacks in which a rule that it matches may have gone unseen.
func (v inventory) hidingPlaces(file policy.Policy) map[*policy.Item][]string {
	places := map[*policy.Item][]string{}
	for _, s := range v.fleet.stacks {
		var hidden []*policy.Item
		switch {
		case v.isReported && s.hasFailed() && !s.hasLines():
			hidden = file.Items // The plan died before it could tell which patterns it has.
		case s.hasFailed() || slices.ContainsFunc(s.rules, judged.isVague):
			hidden = file.Matching(v.nameOf(s), anyRule.rule())
		}
		for _, item := range hidden {
			places[item] = append(places[item], s.label())
		}
	}
	return places
}
