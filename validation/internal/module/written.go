package module

import (
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/text"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// template is a text on one line, which reads the same in quotes, as a heredoc and in JSON.
// Its pieces are literal and computed by turns, and the first and the last are literal.
type template []string

var (
	lineBreak = text.Lazily(`\s*\n\s*`)
	literally = strings.NewReplacer("${", "$${", "%{", "%%{")
)

func oneLine(text string) string { return lineBreak().ReplaceAllString(text, " ") }

// gap stands for a computed piece. No text on one line has it.
const gap = "\n"

func (t template) String() string { return t.replaced(0, literally.Replace) }

func (t template) withGaps() string { return t.replaced(1, func(string) string { return gap }) }

// replaced joins the pieces, with a change to every other one.
func (t template) replaced(first int, replace func(string) string) string {
	pieces := slices.Clone(t)
	for i := first; i < len(t); i += 2 {
		pieces[i] = replace(t[i])
	}
	return strings.Join(pieces, "")
}

// text returns "" for an argument that is missing or null.
func (f *folder) text(b *block, name string) string { return f.template(b, name).String() }

// template puts each constant's value in its place.
func (f *folder) template(b *block, name string) template {
	a := b.arguments[name]
	t := f.appendPieces(template{""}, a, a.expr)
	for i := range t {
		t[i] = oneLine(t[i])
	}
	t[0] = strings.TrimLeft(t[0], " \t")
	t[len(t)-1] = strings.TrimRight(t[len(t)-1], " \t")
	return t
}

func (f *folder) appendPieces(t template, a argument, expr hclsyntax.Expression) template {
	switch e := withoutParentheses(expr).(type) {
	case nil:
		return t
	case *hclsyntax.TemplateWrapExpr:
		return f.appendPieces(t, a, e.Wrapped)
	case *hclsyntax.TemplateExpr:
		for _, part := range e.Parts {
			t = f.appendPieces(t, a, part)
		}
		return t
	}
	value := f.constant(expr)
	if text, ok := textOf(value); ok || value.IsNull() {
		t[len(t)-1] += text
		return t
	}
	source := string(withoutParentheses(expr).Range().SliceBytes(a.source))
	if strings.HasPrefix(source, "%{") {
		// In a directive, only the quotes round the template call for these backslashes.
		return append(t, strings.ReplaceAll(source, `\"`, `"`), "")
	}
	return append(t, "${"+source+"}", "")
}
