package module

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Loops within loops, and locals that each repeat the one before, could take for ever. So they count as computed.
const (
	mostLoops     = 4
	heaviestValue = 20_000
)

// constant returns what HCL makes of an expression with only literals and constant locals, and else an unknown value.
func (f *folder) constant(expr hclsyntax.Expression) cty.Value {
	if expr == nil || countLoops(expr) > mostLoops {
		return cty.DynamicVal
	}
	locals := map[string]cty.Value{}
	for _, reference := range expr.Variables() {
		names := namesIn(reference)
		if len(names) < 2 || names[0] != "local" || !f.constantLocal(names[1]).IsKnown() {
			return cty.DynamicVal
		}
		locals[names[1]] = f.constants[names[1]]
	}
	value, diags := expr.Value(&hcl.EvalContext{Variables: map[string]cty.Value{"local": cty.ObjectVal(locals)}})
	if diags.HasErrors() {
		return cty.DynamicVal
	}
	return value
}

func (f *folder) constantLocal(name string) cty.Value {
	if _, isKnown := f.constants[name]; !isKnown {
		f.constants[name] = cty.DynamicVal // This ends a cycle.
		if value := f.constant(f.locals[name].expr); isLight(value) {
			f.constants[name] = value
		}
	}
	return f.constants[name]
}

func countLoops(expr hclsyntax.Expression) (count int) {
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if _, is := node.(*hclsyntax.ForExpr); is {
			count++
		}
		return nil
	})
	return count
}

func isLight(value cty.Value) bool {
	weight := 0
	for path, part := range cty.DeepValues(value) {
		text, _ := textOf(part)
		weight += len(path) + len(text)/10
		if weight > heaviestValue {
			return false
		}
	}
	return true
}

// textOf is not ok for a value that is unknown, null or a collection.
func textOf(value cty.Value) (text string, ok bool) {
	if !value.Type().IsPrimitiveType() || value.IsNull() || !value.IsKnown() {
		return "", false
	}
	value, _ = convert.Convert(value, cty.String) // Each primitive converts.
	return value.AsString(), true
}

func (f *folder) isTrue(b *block, name string) bool {
	text, _ := textOf(f.constant(b.arguments[name].expr))
	return text == "true" || text == "1"
}
