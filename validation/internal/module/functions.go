package module

// This file knows the functions that keep a value's plain parts away from its secrets.

import (
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func functionName(call *hclsyntax.FunctionCallExpr) string {
	return strings.TrimPrefix(call.Name, "core::")
}

func (s scope) call(e *hclsyntax.FunctionCallExpr) *shape {
	args := s.shapes(e.Args...)
	if len(args) == 0 {
		return plain
	}
	if last := len(args) - 1; e.ExpandFinal {
		args[last] = args[last].element().or(nothing) // The list may be empty.
	}
	first := args[0]
	switch functionName(e) {
	case "nonsensitive", "issensitive":
		return plain
	case "sensitive":
		return first.or(opaque(secrets{sensitive: []string{"sensitive()"}}))
	case "ephemeralasnull":
		return first.changed(func(s secrets) secrets { return secrets{sensitive: s.sensitive} })
	case "length":
		return opaque(first.own)
	case "keys":
		return listOf(first.key(), first.own)
	case "one":
		return first.element().or(nothing)
	case "flatten":
		return listOf(first.items(true), first.own)
	case "concat", "values":
		return concat(args)
	case "tolist":
		return concat(args).unified()
	case "tomap":
		return first.unified()
	case "merge":
		return merge(args)
	case "try", "coalesce":
		return either(args)
	case "object", "optional": // These and the next two stand in types.
		return first
	case "list", "map":
		if len(args) == 1 && !e.ExpandFinal {
			return collection(shape{isList: e.Name == "list", rest: first})
		}
	case "lookup", "element":
		if len(args) > 1 {
			args[1] = s.index(first, e.Args[1], args[1])
			return either(args[1:])
		}
	}
	return mixed(args)
}

// unified gives all elements one type, so that a list in one of them may become a set.
func (s *shape) unified() *shape {
	if s.element().size == 0 {
		return s
	}
	return s.or(collection(shape{rest: s.element().changed(func(secrets) secrets { return secrets{} })}))
}

// merge lets the attributes that a later value is sure to have replace the earlier ones.
func merge(objects []*shape) *shape {
	merged := nothing
	for _, later := range objects {
		next := *merged.or(later)
		if later.bounded().inOrder != nil {
			next.parts = maps.Clone(next.parts)
			maps.Copy(next.parts, later.parts)
		}
		merged = collection(next)
	}
	return merged
}

// concat keeps each element's index if it knows them all.
func concat(lists []*shape) *shape {
	inOrder := []*shape{}
	isOrdered := true
	var elements []*shape
	var own secrets
	for _, list := range lists {
		list = list.bounded()
		inOrder = append(inOrder, list.inOrder...)
		isOrdered = isOrdered && list.inOrder != nil
		elements = append(elements, list.element())
		own = own.and(list.own)
	}
	if isOrdered {
		return tuple(inOrder)
	}
	return listOf(either(elements), own)
}

// items stands for any element of a list, and for any other value itself. A splat and flatten both see a value so.
func (s *shape) items(isDeep bool) *shape {
	if !s.isList {
		return s
	}
	items := s.element()
	if isDeep {
		s = s.bounded()
		items = s.rest.items(true)
		for _, part := range byKey(s.parts) {
			items = items.or(part.items(true))
		}
	}
	if s.isObject {
		return items.or(s)
	}
	return items
}
