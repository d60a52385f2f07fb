package module

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// block is a block in either syntax.
type block struct {
	kind      string
	labels    []string
	place     Place
	arguments map[string]argument
	blocks    []*block
}

// argument is an expression of the native syntax, which a JSON value is turned into.
type argument struct {
	expr  hclsyntax.Expression
	place Place
	// source is the expression as it is written. For a JSON string it is the bare template.
	source string
	isBare bool
}

func placeOf(r hcl.Range) Place { return Place{r.Filename, r.Start.Line} }

// label returns "" for a label that is missing, which is the CLI's to refuse.
func (b *block) label(i int) string {
	if i >= len(b.labels) {
		return ""
	}
	return b.labels[i]
}

// address is such as ephemeral.validation_error.password.
func (b *block) address() string { return b.kind + "." + strings.Join(b.labels, ".") }

// makes returns the kind of block that the CLI sees once it has expanded a dynamic block.
func (b *block) makes() string {
	if b.kind == "dynamic" {
		return b.label(0)
	}
	return b.kind
}

// text returns an argument as it is written, or "" if it is missing.
func (b *block) text(name string) string { return b.arguments[name].written() }

func ofKind(blocks []*block, kind string) (found []*block) {
	for _, b := range blocks {
		if b.kind == kind {
			found = append(found, b)
		}
	}
	return found
}

// namesIn returns the parts of a reference such as var.tags["team"], with anyElement for an index that is no text.
func namesIn(reference hcl.Traversal) (names []string) {
	for _, step := range reference {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		case hcl.TraverseIndex:
			names = append(names, keyName(step.Key))
		}
	}
	return names
}

func keyName(key cty.Value) string {
	if key.Type() != cty.String {
		return anyElement
	}
	return key.AsString()
}
