// Package change compares a policy with its base, which is the policy before a change.
// It goes by their text alone, so no dead plan can hide anything from it.
package change

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"terraform-provider-validation/validation/internal/policy"
)

type Change struct {
	after, before side
	today         time.Time
}

func New(after, before policy.Policy, today time.Time) Change {
	return Change{sideOf(after), sideOf(before), today}
}

type side struct {
	policy.Policy
	exclusionsIn map[string]map[string]bool
	// beyond remembers exclusionsBeyond for a file of each side.
	beyond map[[2]string][]string
}

func sideOf(p policy.Policy) side {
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

// Excess is the time in which an item does, for one of the names in its stack, what no item of the other side does.
type Excess struct {
	Item        *policy.Item
	Name        policy.StackPattern
	from, Until time.Time
	// Exclusions are what keeps an enforce of the other side from doing the same.
	Exclusions []string
}

// Stricter returns all by which the policy may fail a rule that the base lets pass, and an index of those items.
func (c Change) Stricter() ([]Excess, policy.Policy) { return c.compare(c.after, c.before) }

// Loosened is the mirror of Stricter.
func (c Change) Loosened() ([]Excess, policy.Policy) { return c.compare(c.before, c.after) }

// compare looks at the enforce of one side, and at the waivers and baselines of the other.
func (c Change) compare(strict, lax side) (found []Excess, index policy.Policy) {
	var items []*policy.Item
	add := func(item *policy.Item, own, other side) {
		for _, name := range item.Names() {
			e := own.excessOf(item, name, other)
			// An item does not cover itself in a name that its own stack excludes.
			if later(e.from, c.today).Before(e.Until) && slices.Contains(own.Covering(item, name), item) {
				found = append(found, e)
				items = append(items, item)
			}
		}
	}
	for _, item := range strict.Items {
		if item.Enforces() {
			add(item, strict, lax)
		}
	}
	for _, item := range lax.Items {
		if !item.Tightens() {
			add(item, lax, strict)
		}
	}
	return found, policy.New(slices.Compact(items))
}

// excessOf relies on this: an enforce never ends, and a waiver or a baseline is in force from the start of time.
func (s side) excessOf(item *policy.Item, name policy.StackPattern, other side) Excess {
	e := Excess{item, name, item.From, item.End, nil}
	for _, rival := range other.Covering(item, name) {
		switch {
		case rival.Tightens() != item.Tightens():
		case rival.Tightens():
			if exclusions := other.exclusionsBeyond(rival, s, item); exclusions != nil {
				e.Exclusions = exclusions
			} else {
				e.Until = earlier(e.Until, rival.From)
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

// Added returns the items that the base lacks, or has with an earlier end.
func (c Change) Added() []*policy.Item {
	scopeOf := func(item *policy.Item) string { return fmt.Sprint(item.Kind, item.Pattern.Text, item.Stacks) }
	ends := map[string]time.Time{}
	for _, item := range c.before.Items {
		scope := scopeOf(item)
		ends[scope] = later(ends[scope], item.End)
	}
	isOld := func(item *policy.Item) bool { return !item.End.After(ends[scopeOf(item)]) }
	return slices.DeleteFunc(slices.Clone(c.after.Items), isOld)
}

// MayFail reports whether a stricter item may fail a rule of a stack before some day, whatever rules that stack has.
func (c Change) MayFail(item *policy.Item, stack string, before time.Time) bool {
	risk := c.riskOf(item, stack)
	return later(risk.from, c.today).Before(earlier(risk.Until, before))
}

func (c Change) riskOf(item *policy.Item, stack string) Excess {
	name := policy.StackNamed(stack)
	if item.Tightens() {
		e := c.after.excessOf(item, name, c.before)
		for _, cover := range c.after.Covering(item, name) {
			if !cover.Tightens() {
				e.from = later(e.from, cover.End)
			}
		}
		return e
	}
	e := c.before.excessOf(item, name, c.after)
	if item.Kind == policy.PolicyBaseline {
		enforcedFrom := policy.Never()
		for _, other := range c.after.ItemsFor(stack) {
			if other.Enforces() && item.Pattern.MayOverlap(&other.Pattern) {
				enforcedFrom = earlier(enforcedFrom, other.From)
			}
		}
		e.from = later(e.from, enforcedFrom)
	}
	return e
}

func earlier(times ...time.Time) time.Time { return slices.MinFunc(times, time.Time.Compare) }

func later(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }
