package validation

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform-provider-validation/validation/internal/check"
)

var ruleType = cty.ObjectVal(encodeRule(check.Rule{})).Type()

// encodeRules gives a single rule that is not stored null arguments.
func (k kind) encodeRules(rules []check.Rule) map[string]cty.Value {
	if !k.isList {
		return encodeRule(append(rules, check.Rule{})[0])
	}
	lists := map[string]cty.Value{}
	for _, severity := range k.severities {
		own := slices.DeleteFunc(slices.Clone(rules), func(rule check.Rule) bool { return rule.Severity != severity })
		lists[string(severity)] = encodeList(own, ruleType, func(rule check.Rule) cty.Value { return cty.ObjectVal(encodeRule(rule)) })
		if len(own) == 1 && own[0].StandsForList {
			lists[string(severity)] = cty.UnknownVal(cty.List(ruleType))
		}
	}
	return lists
}

func encodeList[T check.Rule | string](items []T, ty cty.Type, encode func(T) cty.Value) cty.Value {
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

func encodeForCLI(value cty.Value) (*tfprotov5.DynamicValue, error) {
	encoded, err := msgpack.Marshal(value, value.Type())
	return &tfprotov5.DynamicValue{MsgPack: encoded}, err
}
