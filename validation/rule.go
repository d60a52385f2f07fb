package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

const unknownText = "(known after apply)"

// rule is a rule whose condition is true.
type rule struct {
	severity         diag.Severity
	path             cty.Path
	summary, details string
	// code is empty when the rule has none, and when codeUnknown is set.
	code        string
	codeUnknown bool
	// note says which setting changed the severity, if one did.
	note string
}

// outcome is what the conditions of one configuration come to.
type outcome struct {
	fired []rule
	// pending is set when a condition is unknown, and so may yet fire at apply.
	pending bool
}

// evaluate needs a configuration that refuse has let through.
func (k kind) evaluate(config cty.Value) outcome {
	blocks, known := k.blocks(config)
	result := outcome{pending: !known}
	for i, block := range blocks {
		switch condition := block.GetAttr(argCondition); {
		case !condition.IsKnown():
			result.pending = true
		case condition.True():
			code := block.GetAttr(argCode)
			result.fired = append(result.fired, rule{
				severity:    k.severity,
				path:        k.conditionPath(i),
				summary:     text(block.GetAttr(argSummary)),
				details:     text(block.GetAttr(argDetails)),
				code:        knownString(code),
				codeUnknown: !code.IsKnown(),
			})
		}
	}
	return result
}

func text(value cty.Value) string {
	if !value.IsKnown() {
		return unknownText
	}
	return knownString(value)
}

// triggered is known as soon as one condition is true or all are false.
func (o outcome) triggered() cty.Value {
	if len(o.fired) == 0 && o.pending {
		return cty.UnknownVal(cty.Bool)
	}
	return cty.BoolVal(len(o.fired) > 0)
}
