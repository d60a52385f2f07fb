package module

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// override merges the blocks of the override files into the others, as the CLIs do.
func override(blocks, overrides []*block) []*block {
	byAddress := map[string]*block{}
	for _, b := range blocks {
		byAddress[b.address()] = b
	}
	for _, o := range overrides {
		if o.kind == "locals" {
			blocks = append(blocks, o) // The later of two locals wins when they are collected.
		} else if base := byAddress[o.address()]; base != nil {
			base.merge(o)
		}
	}
	return blocks
}

// merge lets an override's blocks replace all those of their kind. A lifecycle block is
// the exception, and only an ignore_changes that lists something replaces another.
func (b *block) merge(o *block) {
	maps.Copy(b.arguments, o.arguments)
	b.blocks = slices.DeleteFunc(b.blocks, func(own *block) bool {
		return own.kind != "lifecycle" && slices.ContainsFunc(o.blocks, func(other *block) bool { return other.makes() == own.makes() })
	})
	b.blocks = append(b.blocks, o.blocks...)
}

// ignoredChanges returns the ignore_changes that is in force.
func (b *block) ignoredChanges() (ignored argument, found bool) {
	for _, lifecycle := range ofKind(b.blocks, "lifecycle") {
		given, isGiven := lifecycle.arguments["ignore_changes"]
		list, isList := given.expr.(*hclsyntax.TupleConsExpr)
		if isGiven && (!isList || len(list.Exprs) > 0) {
			ignored, found = given, true
		}
	}
	return ignored, found
}
