package module

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
)

// secrets has names such as var.password. One that is both sensitive and ephemeral counts as ephemeral.
type secrets struct{ sensitive, ephemeral []string }

// These limits give each step a fixed cost, so that the time grows only with the source. Neither hides a secret.
const (
	mostNames = 10
	mostParts = 300
)

func (s secrets) and(other secrets) secrets {
	return secrets{union(s.sensitive, other.sensitive), union(s.ephemeral, other.ephemeral)}
}

func (s secrets) isEmpty() bool { return len(s.sensitive)+len(s.ephemeral) == 0 }

// union returns the first names of two sorted lists.
func union(a, b []string) []string {
	if len(b) == 0 || slices.Equal(a, b) || len(a) == mostNames && a[mostNames-1] <= b[0] {
		return a
	}
	names := slices.Concat(a, b)
	slices.Sort(names)
	names = slices.Compact(names)
	return names[:min(len(names), mostNames)]
}

// shape says which parts of a value hold a secret.
type shape struct {
	// These say what the value may be. One of an unknown type may be a set.
	isList, isObject, isUnknown bool
	// parts are the elements whose key or index is known, and rest stands for all others.
	parts map[string]*shape
	rest  *shape
	// inOrder is nil unless the value is sure to have just its parts.
	inOrder []*shape
	// own has the secrets that the value itself may be, and all has those that are anywhere in it.
	own, keys, all secrets
	// isMarkedInPart is set if a part may be secret while the whole is not, which issensitive() does not see.
	isMarkedInPart bool
	// size counts the parts at every depth, up to the limit.
	size int
	// These remember the results of element and of or, so that like values stay one shape.
	anyElement *shape
	ors        map[*shape]*shape
}

var (
	plain = opaque(secrets{})
	// nothing is the shape of a literal, and of an element that does not exist.
	nothing = endless(shape{})
)

// opaque is a value of which each part has the same secrets.
func opaque(s secrets) *shape { return endless(shape{isUnknown: true, own: s, keys: s, all: s}) }

// endless makes a shape its own element.
func endless(s shape) *shape {
	s.rest = &s
	return &s
}

func (s *shape) isEndless() bool { return s.rest == s }

func collection(s shape) *shape {
	s.rest = cmp.Or(s.rest, nothing)
	s.all = s.own.and(s.keys).and(s.rest.all)
	s.size = 1 + s.rest.size
	s.anyElement = nil
	s.ors = map[*shape]*shape{}
	for _, part := range s.parts {
		s.all = s.all.and(part.all)
		s.size = min(s.size+1+part.size, mostParts)
	}
	s.isMarkedInPart = s.isMarkedInPart || s.own.isEmpty() && !s.all.isEmpty()
	return &s
}

func listOf(element *shape, own secrets) *shape {
	return collection(shape{isList: true, rest: element, own: own})
}

func tuple(elements []*shape) *shape {
	parts := map[string]*shape{}
	for i, element := range elements {
		parts[strconv.Itoa(i)] = element
	}
	return collection(shape{isList: true, parts: parts, inOrder: elements})
}

func object(parts map[string]*shape) *shape {
	return collection(shape{isObject: true, parts: parts, inOrder: byKey(parts)})
}

func byKey(parts map[string]*shape) []*shape {
	sorted := []*shape{}
	for _, key := range slices.Sorted(maps.Keys(parts)) {
		sorted = append(sorted, parts[key])
	}
	return sorted
}

func (s *shape) at(path ...string) *shape {
	for _, key := range path {
		switch {
		case s.parts[key] != nil:
			s = s.parts[key]
		case s.isList:
			s = s.element() // The function element wraps round.
		default:
			s = s.rest
		}
	}
	return s
}

// element stands for any of the elements.
func (s *shape) element() *shape {
	if s.parts == nil {
		return s.rest
	}
	if s.anyElement == nil {
		s.anyElement = either(append(byKey(s.parts), s.rest))
	}
	return s.anyElement
}

// key stands for any of the keys. A list that meets a set becomes one, and its keys are then its elements.
func (s *shape) key() *shape {
	if s.isList && s.isUnknown {
		return opaque(s.all)
	}
	return opaque(s.keys)
}

func either(shapes []*shape) *shape {
	result := nothing
	for _, s := range shapes {
		result = result.or(s)
	}
	return result
}

// or is a value that may be either.
func (s *shape) or(other *shape) *shape {
	switch {
	case s == other || other == nothing && s.inOrder == nil:
		return s
	case s == nothing || s.isEndless() && !other.isEndless():
		return other.or(s)
	case s.isEndless() && slices.Equal(s.all.sensitive, other.all.sensitive) && len(other.all.ephemeral) == 0:
		return s
	case s.isEndless():
		return opaque(s.all.and(other.all))
	case s.ors[other] != nil:
		return s.ors[other]
	}
	a, b := s.bounded(), other.bounded()
	parts := map[string]*shape{}
	maps.Copy(parts, a.parts)
	maps.Copy(parts, b.parts)
	for key := range parts {
		parts[key] = a.at(key).or(b.at(key))
	}
	s.ors[other] = collection(shape{
		isList: a.isList || b.isList, isObject: a.isObject || b.isObject, isUnknown: a.isUnknown || b.isUnknown,
		parts: parts, rest: a.rest.or(b.rest), own: a.own.and(b.own), keys: a.keys.and(b.keys),
		isMarkedInPart: a.isMarkedInPart || b.isMarkedInPart,
	})
	return s.ors[other]
}

// bounded no longer tells the elements of a very large value apart, nor their parts if that is not enough.
func (s *shape) bounded() *shape {
	if s.size < mostParts {
		return s
	}
	folded := *s
	folded.rest = s.element()
	folded.parts, folded.inOrder = nil, nil
	if folded.rest.size >= mostParts-1 {
		return opaque(s.all)
	}
	return collection(folded)
}

func (s *shape) changed(change func(secrets) secrets) *shape {
	s = s.bounded()
	if s.all.isEmpty() {
		return s
	}
	if s.isEndless() {
		return opaque(change(s.all))
	}
	c := *s
	c.own, c.keys = change(s.own), change(s.keys)
	c.rest = s.rest.changed(change)
	c.parts = maps.Clone(s.parts)
	for key, part := range s.parts {
		c.parts[key] = part.changed(change)
	}
	c.inOrder = nil
	return collection(c)
}
