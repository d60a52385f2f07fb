package policy

import "slices"

// index finds the globs that may match a text, without trying each of them. A glob is filed
// under one of its literal parts, which a text must hold to match it. The zero index is empty.
type index[T int | *group] struct {
	byPart map[part][]T
	// shapes tell which pieces of a text are worth looking up.
	shapes []shape
}

type part struct {
	text           string
	atStart, atEnd bool
}

type shape struct {
	length         int
	atStart, atEnd bool
}

func (x *index[T]) add(g glob, value T) {
	if x.byPart == nil {
		x.byPart = map[part][]T{}
	}
	p := x.rarestPart(g)
	x.byPart[p] = append(x.byPart[p], value)
	if s := (shape{len(p.text), p.atStart, p.atEnd}); !slices.Contains(x.shapes, s) {
		x.shapes = append(x.shapes, s)
	}
}

// rarestPart files prod/*/shop under /shop, if many globs start with prod/.
func (x *index[T]) rarestPart(g glob) (rarest part) {
	for i, text := range g {
		p := part{text, i == 0, i == len(g)-1}
		if rarest.text == "" || text != "" && len(x.byPart[p]) < len(x.byPart[rarest]) {
			rarest = p
		}
	}
	return rarest
}

// appendCandidates adds the value of each glob that may match the text. It may add one twice.
func (x *index[T]) appendCandidates(found []T, text string) []T {
	for _, s := range x.shapes {
		first, last := 0, len(text)-s.length
		if s.atEnd {
			first = max(last, 0)
		}
		if s.atStart {
			last = min(last, 0)
		}
		for i := first; i <= last; i++ {
			found = append(found, x.byPart[part{text[i : i+s.length], s.atStart, s.atEnd}]...)
		}
	}
	return found
}

func (x *index[T]) appendAll(found []T) []T {
	for _, values := range x.byPart {
		found = append(found, values...)
	}
	return found
}
