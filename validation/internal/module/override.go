package module

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func (f *folder) override(overrides []*block) {
	for _, b := range f.blocks {
		f.named[b.address()] = b
	}
	// A data source has the same address inside a check block.
	for _, v := range f.validators() {
		f.named[v.address()] = v.block
	}
	for _, o := range overrides {
		if o.kind == "locals" || o.kind == "provider" {
			// Neither needs a block to override. The later of two locals wins when they are collected.
			f.blocks = append(f.blocks, o)
		} else if base := f.named[o.address()]; base != nil {
			base.merge(o)
		}
	}
}

// merge lets an override's blocks replace all those of their kind. A lifecycle block is
// the exception, and only an ignore_changes that lists something replaces another.
func (b *block) merge(o *block) {
	maps.Copy(b.arguments, o.arguments)
	b.blocks = slices.DeleteFunc(b.blocks, func(own *block) bool {
		isAlike := func(other *block) bool { return other.makes() == own.makes() }
		return own.kind != "lifecycle" && slices.ContainsFunc(o.blocks, isAlike)
	})
	b.blocks = append(b.blocks, o.blocks...)
}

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
