package fleet

// This file compares the items of a policy with those of its base, which is the policy before a change. It needs no report.

import (
	"maps"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/policy"
)

type change struct {
	after, before side
	// added has the policy's items that the base lacks.
	added []*policy.Item
	// stricter has the items that may fail a rule: the policy's enforce where it
	// is new, and the base's waivers and baselines where they are changed or gone.
	stricter policy.Policy
}

// side is the policy or its base.
type side struct {
	Dated
	// twins has the items that have one list, pattern and stack.
	twins map[scope][]*policy.Item
	// exclusionsIn has the exclusions of each file's enforce.
	exclusionsIn map[string]map[string]bool
	// beyond remembers exclusionsBeyond for a file of each side.
	beyond map[[2]string][]string
}

func sideOf(p Dated) side {
	s := side{p, map[scope][]*policy.Item{}, map[string]map[string]bool{}, map[[2]string][]string{}}
	for _, item := range p.Items {
		key := scopeOf(item, item.Stacks)
		s.twins[key] = append(s.twins[key], item)
		if s.exclusionsIn[item.Source.File] == nil {
			s.exclusionsIn[item.Source.File] = map[string]bool{}
		}
		if item.Pattern.Excludes {
			s.exclusionsIn[item.Source.File][item.Pattern.Text] = true
		}
	}
	return s
}

func (s side) twinsOf(item *policy.Item) []*policy.Item { return s.twins[scopeOf(item, item.Stacks)] }

// copiesOf returns the items that have another's list, pattern, stack and dates.
func (s side) copiesOf(item *policy.Item) []*policy.Item {
	return slices.DeleteFunc(slices.Clone(s.twinsOf(item)), func(twin *policy.Item) bool {
		return !twin.From.Equal(item.From) || !twin.End.Equal(item.End)
	})
}

func newChange(p, base Dated) change {
	c := change{after: sideOf(p), before: sideOf(base)}
	var stricter []*policy.Item
	for _, item := range p.Items {
		if len(c.before.copiesOf(item)) == 0 {
			c.added = append(c.added, item)
		}
		if isEnforce(item) && !c.before.makesUpFor(item, c.after, c.before.twinsOf(item)) {
			stricter = append(stricter, item)
		}
	}
	for _, item := range base.Items {
		if !tightens(item) && item.InForce(p.On) && !c.after.makesUpFor(item, c.before, c.after.twinsOf(item)) {
			stricter = append(stricter, item)
		}
	}
	c.stricter = policy.New(stricter)
	return c
}

func isEnforce(item *policy.Item) bool { return tightens(item) && !item.Pattern.Excludes }

// mayFailIn reports whether a stack gets a new or wider enforce, or loses some of a waiver or a baseline.
func (c change) mayFailIn(s *stack) bool {
	return slices.ContainsFunc(c.stricter.ItemsFor(s.name), func(item *policy.Item) bool {
		own, other := c.before, c.after
		if tightens(item) {
			own, other = other, own
		}
		return !other.makesUpFor(item, own, other.Matching(s.name, item.Pattern.Example()))
	})
}

// makesUpFor reports whether one of this side's candidates does all that an item of the other side does, from today on.
func (s side) makesUpFor(item *policy.Item, other side, candidates []*policy.Item) bool {
	return slices.ContainsFunc(candidates, func(c *policy.Item) bool {
		isAsStrong := c.Kind == item.Kind || c.Kind == policy.PolicyWaiver && item.Kind == policy.PolicyBaseline
		lastsAsLong := !c.From.After(later(item.From, s.On)) && !c.End.Before(item.End)
		return isAsStrong && lastsAsLong && c.Includes(item) && (!tightens(item) || s.exclusionsBeyond(c, other, item) == nil)
	})
}

// exclusionsBeyond returns the exclusions that act on an item of this side's enforce, and not on one of the other side's.
func (s side) exclusionsBeyond(item *policy.Item, other side, theirs *policy.Item) []string {
	files := [2]string{item.Source.File, theirs.Source.File}
	patterns, isKnown := s.beyond[files]
	if isKnown {
		return patterns
	}
	for _, pattern := range slices.Sorted(maps.Keys(s.exclusionsIn[files[0]])) {
		if !other.exclusionsIn[files[1]][pattern] {
			patterns = append(patterns, pattern)
		}
	}
	s.beyond[files] = patterns
	return patterns
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
