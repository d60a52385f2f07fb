package module

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// written returns an argument as a template on one line, so that it reads the same in quotes, as a
// heredoc and in JSON. What is computed stands in ${ }, and null is "".
func (a argument) written() string {
	if a.isBare {
		return oneLine(a.source)
	}
	switch expr := a.expr.(type) {
	case nil:
		return ""
	case *hclsyntax.ParenthesesExpr:
		start, inner := expr.Range().Start.Byte, expr.Expression.Range()
		return argument{expr: expr.Expression, source: a.source[inner.Start.Byte-start : inner.End.Byte-start]}.written()
	case *hclsyntax.LiteralValueExpr:
		if expr.Val.IsNull() {
			return ""
		}
		return a.source
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
		if strings.HasPrefix(a.source, "<<") {
			return oneLine(a.source[strings.Index(a.source, "\n"):strings.LastIndex(a.source, "\n")])
		}
		return oneLine(unquote(a.source))
	default:
		return "${" + oneLine(a.source) + "}"
	}
}

// unquote drops a template's quotes, and the backslashes that only the quotes call for.
func unquote(quoted string) string {
	tokens, _ := hclsyntax.LexExpression([]byte(quoted), "", hcl.InitialPos) // It has been parsed.
	var text strings.Builder
	depth, copied := 0, len(`"`)
	for _, token := range tokens {
		switch {
		case token.Type == hclsyntax.TokenOQuote:
			depth++
		case token.Type == hclsyntax.TokenCQuote:
			depth--
		case token.Type == hclsyntax.TokenQuotedLit && depth == 1:
			// Each escape that HCL has is one of Go's.
			plain, _ := strconv.Unquote(`"` + string(token.Bytes) + `"`)
			text.WriteString(quoted[copied:token.Range.Start.Byte] + plain)
			copied = token.Range.End.Byte
		}
	}
	return text.String() + quoted[copied:len(quoted)-len(`"`)]
}

// oneLine puts one space in place of each line break and the indentation around it.
func oneLine(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}
