package fleet

// This file finds the items that have been written again with a later end.

import (
	"fmt"
	"slices"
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
	var names []policy.StackKey
	for _, s := range stacks {
		names = append(names, s.Key())
	}
	slices.Sort(names)
	return scope{item.Kind, strings.TrimSpace(item.Pattern.Text), fmt.Sprintf("%q", slices.Compact(names))}
}

// included returns the names in an item's stack that are no exclusions.
func included(item *policy.Item) []policy.StackPattern {
	return slices.DeleteFunc(slices.Clone(item.Stacks), func(s policy.StackPattern) bool { return s.Excludes })
}

// lastEnds has the last end of the policy's items for each rule and stack.
type lastEnds map[scope]time.Time

// scopesOf returns a scope for each name in an item's stack, with the exclusions that act on that name.
func scopesOf(item *policy.Item) (names []policy.StackPattern, scopes []scope) {
	exclusions := slices.DeleteFunc(slices.Clone(item.Stacks), func(s policy.StackPattern) bool { return !s.Excludes })
	for _, name := range included(item) {
		names, scopes = append(names, name), append(scopes, scopeOf(item, append(exclusions, name)))
	}
	return names, scopes
}

func lastEndsOf(items []*policy.Item) lastEnds {
	ends := lastEnds{}
	for _, item := range items {
		// Two waiver blocks may belong to different provider blocks, and so be no one list.
		if item.Kind != policy.PolicyWaiver && item.Kind != policy.PolicyBaseline {
			continue
		}
		_, scopes := scopesOf(item)
		for _, s := range scopes {
			if last, found := ends[s]; !found || item.End.After(last) {
				ends[s] = item.End
			}
		}
	}
	return ends
}

// current returns the names in an item's stack for which no other item ends later.
func (ends lastEnds) current(item *policy.Item) (current []policy.StackPattern) {
	names, scopes := scopesOf(item)
	for i, name := range names {
		if last, found := ends[scopes[i]]; !found || !last.After(item.End) {
			current = append(current, name)
		}
	}
	return current
}
