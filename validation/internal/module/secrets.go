package module

// This file finds the secrets that an expression uses.

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// secret is a variable that is sensitive or ephemeral. One that is both is two secrets.
type secret struct {
	variable    string
	isEphemeral bool
}

// part leads to the part of a value that is used, and is empty for all of it. So a text
// may take the message from a local whose other attribute tests a password.
type part = []string

// These are the steps of a part that are no attribute's name.
const (
	anyElement = "[*]"
	theKeys    = "[keys]"
)

func (s scope) secretsIn(expr hclsyntax.Expression, used part) []secret {
	switch e := expr.(type) {
	case nil:
		return nil
	case *hclsyntax.ScopeTraversalExpr:
		return s.secretsBehind(slices.Concat(namesIn(e.Traversal), used))
	case *hclsyntax.RelativeTraversalExpr:
		return s.secretsIn(e.Source, slices.Concat(namesIn(e.Traversal), used))
	case *hclsyntax.IndexExpr:
		return slices.Concat(s.secretsInElements(e.Collection, used), s.secretsIn(e.Key, nil))
	case *hclsyntax.ParenthesesExpr:
		return s.secretsIn(e.Expression, used)
	case *hclsyntax.TemplateWrapExpr:
		return s.secretsIn(e.Wrapped, used)
	case *hclsyntax.FunctionCallExpr:
		return s.secretsInCall(e, used)
	case *hclsyntax.ConditionalExpr:
		return s.secretsInConditional(e, used)
	case *hclsyntax.ForExpr:
		return s.secretsInFor(e, used)
	case *hclsyntax.ObjectConsExpr:
		return s.secretsInObject(e, used)
	case *hclsyntax.TupleConsExpr:
		return s.secretsInTuple(e, used)
	default:
		return s.secretsInEach(operandsOf(expr), nil)
	}
}

func (s scope) secretsInEach(exprs []hclsyntax.Expression, used part) (found []secret) {
	for _, expr := range exprs {
		found = append(found, s.secretsIn(expr, used)...)
	}
	return found
}

func (s scope) secretsInCall(call *hclsyntax.FunctionCallExpr, used part) []secret {
	switch name := functionName(call); {
	case name == "nonsensitive" || name == "issensitive":
		return nil
	case name == "keys":
		return s.secretsInEach(call.Args, part{theKeys})
	case keepsElements[name] && !call.ExpandFinal:
		return s.secretsInEach(call.Args, used)
	default:
		return s.secretsInEach(call.Args, nil)
	}
}

// keepsElements has the functions whose result has the keys and the elements of their arguments.
var keepsElements = map[string]bool{"merge": true, "concat": true, "tomap": true, "tolist": true}

func functionName(call *hclsyntax.FunctionCallExpr) string {
	return strings.TrimPrefix(call.Name, "core::")
}

// secretsInConditional spares a sensitive variable in the branch that issensitive() keeps it out of.
func (s scope) secretsInConditional(e *hclsyntax.ConditionalExpr, used part) []secret {
	test, hidden, shown := withoutParentheses(e.Condition), e.TrueResult, e.FalseResult
	if not, is := test.(*hclsyntax.UnaryOpExpr); is && not.Op == hclsyntax.OpLogicalNot {
		test, hidden, shown = withoutParentheses(not.Val), shown, hidden
	}
	guarded := secret{variable: variableGuardedBy(test)}
	unguarded := slices.DeleteFunc(slices.Clone(s.secretsIn(shown, used)), func(found secret) bool { return found == guarded })
	return slices.Concat(s.secretsIn(test, nil), s.secretsIn(hidden, used), unguarded)
}

// variableGuardedBy returns NAME for issensitive(var.NAME), and else "".
func variableGuardedBy(test hclsyntax.Expression) string {
	call, isCall := test.(*hclsyntax.FunctionCallExpr)
	if !isCall || functionName(call) != "issensitive" || len(call.Args) != 1 {
		return ""
	}
	reference, _ := hcl.AbsTraversalForExpr(call.Args[0]) // It is empty for anything but a reference.
	if names := namesIn(reference); len(names) >= 2 && names[0] == "var" {
		return names[1]
	}
	return ""
}

func withoutParentheses(expr hclsyntax.Expression) hclsyntax.Expression {
	if parentheses, is := expr.(*hclsyntax.ParenthesesExpr); is {
		return withoutParentheses(parentheses.Expression)
	}
	return expr
}

// secretsInFor counts the if clause only for the whole result, since it puts nothing into an element.
func (s scope) secretsInFor(e *hclsyntax.ForExpr, used part) []secret {
	inner := s.withLoop(e)
	switch {
	case len(used) > 0 && used[0] == theKeys:
		return inner.secretsIn(e.KeyExpr, nil)
	case len(used) > 0 && !e.Group:
		return inner.secretsIn(e.ValExpr, used[1:])
	default:
		return slices.Concat(s.secretsInKeys(e.CollExpr), inner.secretsInEach([]hclsyntax.Expression{e.KeyExpr, e.ValExpr, e.CondExpr}, nil))
	}
}

func (s scope) secretsInTuple(e *hclsyntax.TupleConsExpr, used part) []secret {
	switch {
	case len(used) == 0:
		return s.secretsInEach(e.Exprs, nil)
	case used[0] == theKeys:
		return nil
	default:
		return s.secretsInEach(e.Exprs, used[1:])
	}
}

func (s scope) secretsInObject(e *hclsyntax.ObjectConsExpr, used part) (found []secret) {
	for _, item := range e.Items {
		switch {
		case len(used) == 0:
			found = append(found, s.secretsInEach([]hclsyntax.Expression{item.KeyExpr, item.ValueExpr}, nil)...)
		case used[0] == theKeys:
			found = append(found, s.secretsIn(item.KeyExpr, nil)...)
		case mayBeKey(item.KeyExpr, used[0]):
			found = append(found, s.secretsIn(item.ValueExpr, used[1:])...)
		}
	}
	return found
}

// mayBeKey is false only for a key that is written out, and is another.
func mayBeKey(key hclsyntax.Expression, step string) bool {
	name := hcl.ExprAsKeyword(key)
	if wrapped, is := key.(*hclsyntax.ObjectConsKeyExpr); is {
		key = wrapped.Wrapped
	}
	if quoted, is := key.(*hclsyntax.TemplateExpr); is && quoted.IsStringLiteral() {
		name = keyName(quoted.Parts[0].(*hclsyntax.LiteralValueExpr).Val)
	}
	return name == "" || name == step || step == anyElement
}

func distinct(secrets []secret) (kept []secret) {
	for _, s := range secrets {
		if !slices.Contains(kept, s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// operandsOf returns the expressions that stand directly within another.
func operandsOf(expr hclsyntax.Expression) []hclsyntax.Expression {
	var w operandWalker
	_ = hclsyntax.Walk(expr, &w) // The walker has no diagnostics.
	return w.operands
}

type operandWalker struct {
	depth    int
	operands []hclsyntax.Expression
}

func (w *operandWalker) Enter(node hclsyntax.Node) hcl.Diagnostics {
	if operand, is := node.(hclsyntax.Expression); is && w.depth == 1 {
		w.operands = append(w.operands, operand)
	}
	w.depth++
	return nil
}

func (w *operandWalker) Exit(hclsyntax.Node) hcl.Diagnostics {
	w.depth--
	return nil
}
