package module

import (
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

type block struct {
	kind      string
	labels    []string
	place     place
	arguments map[string]argument
	blocks    []*block
	// child is the folder that a module block calls, if it was read.
	child *folder
}

// argument is an expression of the native syntax, which a JSON value is turned into.
type argument struct {
	expr  hclsyntax.Expression
	place place
	// source is the text that the expression's ranges point into: its file or, in JSON, its string.
	source []byte
}

func placeOf(r hcl.Range) place { return place{r.Filename, r.Start.Line} }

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

func (b *block) has(name string) bool { return b.arguments[name].expr != nil }

// unescape adds the content of an escape block, _ { }, to the block that has it.
func (b *block) unescape() *block {
	for _, escape := range ofKind(b.blocks, "_") {
		maps.Copy(b.arguments, escape.arguments)
		b.blocks = append(b.blocks, escape.blocks...)
	}
	return b
}

func ofKind(blocks []*block, kind string) (found []*block) {
	for _, b := range blocks {
		if b.kind == kind {
			found = append(found, b)
		}
	}
	return found
}

// namesIn returns the parts of a reference such as var.tags["team"].
func namesIn(reference hcl.Traversal) (names []string) {
	for _, step := range reference {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		case hcl.TraverseIndex:
			key, _ := textOf(step.Key)
			names = append(names, key)
		}
	}
	return names
}
