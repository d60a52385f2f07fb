package validation

import (
	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-validation/validation/internal/check"
)

var ruleType = cty.ObjectVal(encodeRule(check.Rule{})).Type()

// encodeRules gives a single rule that is not stored null arguments.
func (k kind) encodeRules(rules []check.Rule, unknown bool) map[string]cty.Value {
	switch {
	case k.isList():
		return map[string]cty.Value{k.block: encodeList(rules, unknown, ruleType, func(rule check.Rule) cty.Value {
			return cty.ObjectVal(encodeRule(rule))
		})}
	case len(rules) == 0:
		return encodeRule(check.Rule{})
	default:
		return encodeRule(rules[0])
	}
}

func encodeCodes(codes []string, known bool) cty.Value {
	return encodeList(codes, !known, cty.String, cty.StringVal)
}

func encodeList[T check.Rule | string](items []T, unknown bool, ty cty.Type, encode func(T) cty.Value) cty.Value {
	if unknown {
		return cty.UnknownVal(cty.List(ty))
	}
	if len(items) == 0 {
		return cty.ListValEmpty(ty)
	}
	elements := make([]cty.Value, len(items))
	for i, item := range items {
		elements[i] = encode(item)
	}
	return cty.ListVal(elements)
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
