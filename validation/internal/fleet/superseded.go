package fleet

// This file tells when two items are about the same thing.

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/policy"
)

// scope is what an item is about, as text that can be compared.
type scope struct {
	kind            policy.Kind
	pattern, stacks string
}

func scopeOf(item *policy.Item, stacks []policy.StackPattern) scope {
	var names []string
	for _, s := range stacks {
		names = append(names, strconv.Quote(string(s.Key())))
	}
	slices.Sort(names)
	return scope{item.Kind, strings.TrimSpace(item.Pattern.Text), strings.Join(slices.Compact(names), "")}
}

// included returns the names in an item's stack that are no exclusions, and excluded the others.
func included(item *policy.Item) []policy.StackPattern {
	if item.Stacks == nil {
		return []policy.StackPattern{policy.EveryStack()}
	}
	return slices.DeleteFunc(slices.Clone(item.Stacks), func(s policy.StackPattern) bool { return s.Excludes })
}

func excluded(item *policy.Item) []policy.StackPattern {
	return slices.DeleteFunc(slices.Clone(item.Stacks), func(s policy.StackPattern) bool { return !s.Excludes })
}

// supersededAmong finds the policy's waivers and baselines that are written again for a stack, with a later end.
func supersededAmong(items []*policy.Item) map[pair]bool {
	pairs, lastEnd := map[pair]scope{}, map[scope]time.Time{}
	for _, item := range items {
		// Two waiver blocks may belong to different provider blocks, and so be no one list.
		if item.Kind != policy.PolicyWaiver && item.Kind != policy.PolicyBaseline {
			continue
		}
		exclusions := excluded(item)
		for _, name := range included(item) {
			s := scopeOf(item, append(exclusions, name))
			pairs[pair{item, name.Key()}] = s
			lastEnd[s] = later(lastEnd[s], item.End)
		}
	}
	superseded := map[pair]bool{}
	for p, s := range pairs {
		if lastEnd[s].After(p.item.End) {
			superseded[p] = true
		}
	}
	return superseded
}
