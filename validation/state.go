package validation

import (
	"github.com/hashicorp/go-cty/cty"
)

// state is a check's exact state, planned or final: its configuration, unknown
// values included, with the two computed attributes. Since plan and apply both
// come here, they cannot disagree.
func (k kind) state(config, prior, id, triggered cty.Value) cty.Value {
	blocks, _ := k.blocks(config)
	priorBlocks, _ := k.blocks(prior)
	for i := range min(len(blocks), len(priorBlocks)) {
		blocks[i] = keepBlanks(blocks[i], priorBlocks[i])
	}

	attributes := config.AsValueMap()
	if !k.isList() {
		attributes = blocks[0].AsValueMap()
	} else if len(blocks) > 0 {
		attributes[k.block] = cty.ListVal(blocks)
	}
	attributes[attrID] = id
	attributes[attrTriggered] = triggered
	return cty.ObjectVal(attributes)
}

// keepBlanks stops a move between "" and null from being planned as a change.
// The plain SDK, and so tlkamp/validation, stores "" for text that was left out.
func keepBlanks(block, prior cty.Value) cty.Value {
	for _, argument := range textArguments {
		value, old := block.GetAttr(argument), prior.GetAttr(argument)
		if !isBlank(value) || !isBlank(old) || value.IsNull() == old.IsNull() {
			continue
		}
		// Old CLIs send one block of unknowns for a dynamic block of unknown length,
		// and let the length change at apply only if nothing in that block is known.
		if !block.GetAttr(argCondition).IsKnown() && !block.GetAttr(argSummary).IsKnown() {
			old = cty.UnknownVal(cty.String)
		}
		attributes := block.AsValueMap()
		attributes[argument] = old
		block = cty.ObjectVal(attributes)
	}
	return block
}

func isBlank(value cty.Value) bool { return value.IsKnown() && knownString(value) == "" }
