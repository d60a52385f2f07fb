package module

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// template is a text on one line, which reads the same in quotes, as a heredoc and in JSON.
// Its pieces are literal and computed by turns, and the first and the last are literal.
type template []string

var (
	lineBreak = regexp.MustCompile(`\s*\n\s*`)
	literally = strings.NewReplacer("${", "$${", "%{", "%%{")
)

func oneLine(text string) string { return lineBreak.ReplaceAllString(text, " ") }

func (t template) String() string {
	var text strings.Builder
	for i, piece := range t {
		if i%2 == 0 {
			piece = literally.Replace(piece)
		}
		text.WriteString(piece)
	}
	return text.String()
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
