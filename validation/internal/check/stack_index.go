package check

import (
	"iter"
	"slices"
)

// stackIndex finds the patterns that match a stack's name, without trying each of them.
// A pattern is filed under one of its literal parts, which a name must hold to match it.
type stackIndex struct {
	groups map[StackKey]*group
	byPart map[part][]*group
	// shapes tell which pieces of a name are worth looking up.
	shapes []shape
}

// group holds the items that have one pattern in their stack.
type group struct {
	pattern StackPattern
	items   byCode
}

// part is the text before, between or after the wildcards of a pattern.
type part struct {
	text           string
	atStart, atEnd bool
}

type shape struct {
	length         int
	atStart, atEnd bool
}

func newStackIndex() stackIndex {
	return stackIndex{groups: map[StackKey]*group{}, byPart: map[part][]*group{}}
}

// groupOf makes the group if the pattern is new.
func (x *stackIndex) groupOf(pattern StackPattern) *group {
	key := pattern.Key()
	if g := x.groups[key]; g != nil {
		return g
	}
	g, p := &group{pattern, byCode{}}, x.rarestPart(pattern.name)
	x.groups[key], x.byPart[p] = g, append(x.byPart[p], g)
	if s := (shape{len(p.text), p.atStart, p.atEnd}); !slices.Contains(x.shapes, s) {
		x.shapes = append(x.shapes, s)
	}
	return g
}

// rarestPart files prod/*/shop under /shop, if many patterns start with prod/.
func (x *stackIndex) rarestPart(name glob) (rarest part) {
	for i, text := range name {
		p := part{text, i == 0, i == len(name)-1}
		if rarest.text == "" || text != "" && len(x.byPart[p]) < len(x.byPart[rarest]) {
			rarest = p
		}
	}
	return rarest
}

// matching takes a plain name, and may yield a group twice.
func (x *stackIndex) matching(name string) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		for _, s := range x.shapes {
			first, last := 0, len(name)-s.length
			if s.atEnd {
				first = max(last, 0)
			}
			if s.atStart {
				last = min(last, 0)
			}
			for i := first; i <= last; i++ {
				for _, g := range x.byPart[part{name[i : i+s.length], s.atStart, s.atEnd}] {
					if g.pattern.name.matches(name) && !yield(g) {
						return
					}
				}
			}
		}
	}
}
