package fleet

// This file compares the items of a policy with those of its base, which is the policy before a change.
// It goes by their text alone, so it needs no report, and no dead plan can hide anything from it.

import (
	"maps"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/policy"
)

type side struct {
	Dated
	exclusionsIn map[string]map[string]bool
	// beyond remembers exclusionsBeyond for a file of each side.
	beyond map[[2]string][]string
}

func sideOf(p Dated) side {
	s := side{p, map[string]map[string]bool{}, map[[2]string][]string{}}
	for _, item := range p.Items {
		if !item.Pattern.Excludes {
			continue
		}
		if s.exclusionsIn[item.Source.File] == nil {
			s.exclusionsIn[item.Source.File] = map[string]bool{}
		}
		s.exclusionsIn[item.Source.File][item.Pattern.Text] = true
	}
	return s
}

// excess is the time in which an item does, for one of the names in its stack, what no item of the other side does.
type excess struct {
	item        *policy.Item
	name        policy.StackPattern
	from, until time.Time
	// exclusions are what keeps an enforce of the other side from doing the same.
	exclusions []string
}

func (e excess) reachesInto(from, until time.Time) bool {
	return later(e.from, from).Before(earlier(e.until, until))
}

// stricter returns all by which one side may fail a rule that another lets pass: its own enforce, and the other's
// waivers and baselines. With the base first, that is all that a change has loosened.
func stricter(strict, lax side) (found []excess) {
	add := func(item *policy.Item, own, other side) {
		for _, name := range included(item) {
			e := own.excessOf(item, name, other)
			// An item does not cover itself in a name that its own stack excludes.
			if e.from.Before(e.until) && slices.Contains(own.Covering(item, name), item) {
				found = append(found, e)
			}
		}
	}
	for _, item := range strict.Items {
		if isEnforce(item) {
			add(item, strict, lax)
		}
	}
	for _, item := range lax.Items {
		if !tightens(item) {
			add(item, lax, strict)
		}
	}
	return found
}

// indexOf files the items of the excesses that are not over yet.
func indexOf(excesses []excess, today time.Time) policy.Policy {
	var items []*policy.Item
	for _, e := range excesses {
		if e.until.After(today) {
			items = append(items, e.item)
		}
	}
	return policy.New(slices.Compact(items))
}

// excessOf relies on this: an enforce never ends, and a waiver or a baseline is in force from the start of time.
func (s side) excessOf(item *policy.Item, name policy.StackPattern, other side) excess {
	e := excess{item: item, name: name, from: item.From, until: item.End}
	for _, rival := range other.Covering(item, name) {
		switch {
		case tightens(rival) != tightens(item):
		case tightens(rival):
			if exclusions := other.exclusionsBeyond(rival, s, item); exclusions != nil {
				e.exclusions = exclusions
			} else {
				e.until = earlier(e.until, rival.From)
			}
		case rival.Kind == policy.PolicyWaiver || item.Kind == policy.PolicyBaseline:
			e.from = later(e.from, rival.End)
		}
	}
	return e
}

// exclusionsBeyond returns the exclusions that act on an enforce of this side, and not on one of the other side.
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

// riskOf returns the time in which a stricter item may fail a rule of a stack, whatever rules that stack has.
func (c comparison) riskOf(item *policy.Item, s *stack) excess {
	name := policy.StackNamed(s.name)
	if tightens(item) {
		e := c.after.excessOf(item, name, c.before)
		for _, cover := range c.after.Covering(item, name) {
			if !tightens(cover) {
				e.from = later(e.from, cover.End)
			}
		}
		return e
	}
	e := c.before.excessOf(item, name, c.after)
	if item.Kind == policy.PolicyBaseline {
		enforcedFrom := policy.Never()
		for _, other := range c.after.ItemsFor(s.name) {
			if isEnforce(other) && item.Pattern.MayOverlap(&other.Pattern) {
				enforcedFrom = earlier(enforcedFrom, other.From)
			}
		}
		e.from = later(e.from, enforcedFrom)
	}
	return e
}

func earlier(times ...time.Time) time.Time { return slices.MinFunc(times, time.Time.Compare) }

func later(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }
