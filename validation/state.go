package validation

import (
	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-validation/validation/internal/check"
)

// state is what the wrapper plans and stores for a check: its configuration,
// unknown values included, and the computed attributes. The CLI fails an apply
// whose result differs from its plan, so both are made here.
func (k kind) state(config, prior check.Config, id cty.Value) cty.Value {
	rules := make([]check.Rule, len(config.Rules))
	for i, rule := range config.Rules {
		if i < len(prior.Rules) {
			rule = keepBlanks(rule, prior.Rules[i])
		}
		rules[i] = rule
	}

	var attributes map[string]cty.Value
	if k.isList() {
		attributes = map[string]cty.Value{k.block: encodeList(rules, config.RulesUnknown)}
	} else {
		attributes = encodeRule(rules[0])
	}
	attributes[attrID] = id
	attributes[attrTriggered] = encodeValue(config.Triggered(), cty.Bool, cty.BoolVal)
	return cty.ObjectVal(attributes)
}

// keepBlanks keeps the prior state's way of saying "no text". Where a configuration
// leaves details out it holds null, but state that the plain SDK wrote, such as
// tlkamp/validation's, holds "". Planning the null would update every such check
// on the first run after a migration.
func keepBlanks(rule, prior check.Rule) check.Rule {
	keep := func(text, old check.Value[string]) check.Value[string] {
		switch {
		case text == old || text.Is == check.Unknown || text.V != "" || old.V != "":
			return text
		case mayStandInForBlocks(rule):
			return check.Value[string]{Is: check.Unknown}
		default:
			return old
		}
	}
	return check.Rule{
		Condition: rule.Condition,
		Summary:   keep(rule.Summary, prior.Summary),
		Details:   keep(rule.Details, prior.Details),
		Code:      keep(rule.Code, prior.Code),
	}
}

var ruleType = cty.ObjectVal(encodeRule(check.Rule{})).Type()

func encodeList(rules []check.Rule, unknown bool) cty.Value {
	if unknown {
		return cty.UnknownVal(cty.List(ruleType))
	}
	if len(rules) == 0 {
		return cty.ListValEmpty(ruleType)
	}
	blocks := make([]cty.Value, len(rules))
	for i, rule := range rules {
		blocks[i] = cty.ObjectVal(encodeRule(rule))
	}
	return cty.ListVal(blocks)
}

func encodeRule(rule check.Rule) map[string]cty.Value {
	return map[string]cty.Value{
		argCondition: encodeValue(rule.Condition, cty.Bool, cty.BoolVal),
		argSummary:   encodeValue(rule.Summary, cty.String, cty.StringVal),
		argDetails:   encodeValue(rule.Details, cty.String, cty.StringVal),
		argCode:      encodeValue(rule.Code, cty.String, cty.StringVal),
	}
}

func encodeValue[T bool | string](value check.Value[T], ty cty.Type, known func(T) cty.Value) cty.Value {
	switch value.Is {
	case check.Unknown:
		return cty.UnknownVal(ty)
	case check.Null:
		return cty.NullVal(ty)
	default:
		return known(value.V)
	}
}
