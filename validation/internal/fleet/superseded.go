package fleet

// This file finds the items that have been written again with a later end.

import (
	"slices"
	"strings"
	"time"

	"terraform-provider-validation/validation/internal/check"
)

// subject is what an item is about, as text that can be compared.
type subject struct {
	kind            check.Kind
	pattern, stacks string
}

func subjectOf(item *check.Item, stacks []check.StackPattern) subject {
	var names []string
	for _, s := range stacks {
		names = append(names, s.Canonical())
	}
	slices.Sort(names)
	return subject{item.Kind, strings.TrimSpace(item.Pattern.Text), strings.Join(slices.Compact(names), "\x00")}
}

// included returns the names in an item's stack that are no exclusions.
func included(item *check.Item) []check.StackPattern {
	return slices.DeleteFunc(slices.Clone(item.Stacks), func(s check.StackPattern) bool { return s.Excludes })
}

// lastEnds has the last end of the policy's items for each rule and stack.
type lastEnds map[subject]time.Time

// subjectsOf returns a subject for each name in an item's stack, with the exclusions that act on that name.
func subjectsOf(item *check.Item) (names []check.StackPattern, subjects []subject) {
	exclusions := slices.DeleteFunc(slices.Clone(item.Stacks), func(s check.StackPattern) bool { return !s.Excludes })
	for _, name := range included(item) {
		names, subjects = append(names, name), append(subjects, subjectOf(item, append(exclusions, name)))
	}
	return names, subjects
}

func lastEndsOf(items []*check.Item) lastEnds {
	ends := lastEnds{}
	for _, item := range items {
		// Two waiver blocks may belong to different provider blocks, and so be no one list.
		if item.Kind != check.FileWaiver && item.Kind != check.FileBaseline {
			continue
		}
		_, subjects := subjectsOf(item)
		for _, s := range subjects {
			if last, found := ends[s]; !found || item.Until().After(last) {
				ends[s] = item.Until()
			}
		}
	}
	return ends
}

// current returns the names in an item's stack for which no other item ends later.
func (ends lastEnds) current(item *check.Item) (current []check.StackPattern) {
	names, subjects := subjectsOf(item)
	for i, name := range names {
		if last, found := ends[subjects[i]]; !found || !last.After(item.Until()) {
			current = append(current, name)
		}
	}
	return current
}
