package module

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// splatItem is the name under which a splat knows each element. No variable can have it.
const splatItem = "*"

func (s scope) shape(expr hclsyntax.Expression) *shape {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return nothing
	case *hclsyntax.ScopeTraversalExpr:
		return s.reference(namesIn(e.Traversal))
	case *hclsyntax.RelativeTraversalExpr:
		return s.shape(e.Source).at(namesIn(e.Traversal)...)
	case *hclsyntax.IndexExpr:
		return s.index(s.shape(e.Collection), e.Key, s.shape(e.Key))
	case *hclsyntax.SplatExpr:
		source := s.shape(e.Source)
		return listOf(s.with(splatItem, source.items(false)).shape(e.Each), source.own)
	case *hclsyntax.AnonSymbolExpr:
		return s.bound[splatItem]
	case *hclsyntax.ParenthesesExpr:
		return s.shape(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return s.shape(e.Wrapped)
	case *hclsyntax.ObjectConsKeyExpr:
		return s.shape(e.Wrapped)
	case *hclsyntax.TupleConsExpr:
		return tuple(s.shapes(e.Exprs...))
	case *hclsyntax.ObjectConsExpr:
		return s.object(e)
	case *hclsyntax.ForExpr:
		return s.loop(e)
	case *hclsyntax.ConditionalExpr:
		return s.conditional(e)
	case *hclsyntax.FunctionCallExpr:
		return s.call(e)
	case *hclsyntax.TemplateExpr:
		return mixed(s.shapes(e.Parts...))
	case *hclsyntax.TemplateJoinExpr:
		return mixed(s.shapes(e.Tuple))
	case *hclsyntax.BinaryOpExpr:
		return mixed(s.shapes(e.LHS, e.RHS))
	case *hclsyntax.UnaryOpExpr:
		return s.shape(e.Val)
	}
	return plain
}

func (s scope) shapes(exprs ...hclsyntax.Expression) []*shape {
	shapes := []*shape{}
	for _, expr := range exprs {
		shapes = append(shapes, s.shape(expr))
	}
	return shapes
}

// mixed is a value that has all that some others have, in each of its parts.
func mixed(shapes []*shape) *shape {
	var all secrets
	for _, s := range shapes {
		all = all.and(s.all)
	}
	return opaque(all)
}

// chosenBy adds the secrets of a key or a condition, which its choice gives away.
func (s *shape) chosenBy(choice *shape) *shape {
	if choice.all.isEmpty() {
		return s
	}
	return s.or(opaque(choice.all))
}

func (s scope) constantKey(expr hclsyntax.Expression) (key string, ok bool) {
	key, ok = textOf(s.constant(expr))
	return key, ok && s.bound["local"] == nil
}

func (s scope) index(from *shape, key hclsyntax.Expression, keyShape *shape) *shape {
	if name, isConstant := s.constantKey(key); isConstant {
		return from.at(name).chosenBy(keyShape)
	}
	return from.element().chosenBy(keyShape)
}

func (s scope) object(e *hclsyntax.ObjectConsExpr) *shape {
	parts := map[string]*shape{}
	computed := shape{rest: nothing}
	for _, item := range e.Items {
		value := s.shape(item.ValueExpr)
		if name, isConstant := s.constantKey(item.KeyExpr); isConstant {
			parts[name] = value
		} else {
			computed.keys = computed.keys.and(s.shape(item.KeyExpr).all)
			computed.rest = computed.rest.or(value)
		}
	}
	if len(parts) == len(e.Items) {
		return object(parts)
	}
	return object(parts).or(collection(computed))
}

// loop leaves out the if clause, which puts nothing into the result.
func (s scope) loop(e *hclsyntax.ForExpr) *shape {
	source := s.shape(e.CollExpr)
	inner := s.with(e.KeyVar, source.key()).with(e.ValVar, source.element())
	value := inner.shape(e.ValExpr)
	if e.KeyExpr == nil {
		return listOf(value, source.own)
	}
	if e.Group {
		value = listOf(value, secrets{})
	}
	return collection(shape{isObject: true, rest: value, own: source.own, keys: inner.shape(e.KeyExpr).all})
}

// conditional spares a sensitive variable in the branch that issensitive() keeps it out of.
func (s scope) conditional(e *hclsyntax.ConditionalExpr) *shape {
	test := withoutParentheses(e.Condition)
	hidden, shown := s.shape(e.TrueResult), s.shape(e.FalseResult)
	if not, is := test.(*hclsyntax.UnaryOpExpr); is {
		test = withoutParentheses(not.Val)
		hidden, shown = shown, hidden
	}
	if call, is := test.(*hclsyntax.FunctionCallExpr); is && functionName(call) == "issensitive" && len(call.Args) == 1 {
		reference, diags := hcl.AbsTraversalForExpr(call.Args[0])
		if !diags.HasErrors() && reference.RootName() == "var" {
			if tested := s.shape(call.Args[0]); !tested.isMarkedInPart {
				shown = shown.changed(tested.own.takenFrom)
			}
		}
	}
	return hidden.or(shown).chosenBy(s.shape(test))
}

// takenFrom takes the sensitive names out of other secrets, unless those may be more than are listed.
func (s secrets) takenFrom(other secrets) secrets {
	if len(s.sensitive) == 1 && len(other.sensitive) < mostNames {
		isTaken := func(name string) bool { return name == s.sensitive[0] }
		other.sensitive = slices.DeleteFunc(slices.Clone(other.sensitive), isTaken)
	}
	return other
}

func withoutParentheses(expr hclsyntax.Expression) hclsyntax.Expression {
	if parentheses, is := expr.(*hclsyntax.ParenthesesExpr); is {
		return withoutParentheses(parentheses.Expression)
	}
	return expr
}
