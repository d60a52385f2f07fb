package validation

import (
	"slices"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
)

var ruleType = cty.ObjectVal(encodeRule(rule.Rule{})).Type()

// encodeRules gives a single rule that is not stored null arguments.
func (vt validatorType) encodeRules(rules []rule.Rule) map[string]cty.Value {
	if !vt.IsList {
		return encodeRule(append(rules, rule.Rule{})[0])
	}
	lists := map[string]cty.Value{}
	for _, severity := range vt.Severities {
		own := slices.DeleteFunc(slices.Clone(rules), func(r rule.Rule) bool { return r.Severity != severity })
		lists[string(severity)] = encodeList(own, ruleType, func(r rule.Rule) cty.Value {
			return cty.ObjectVal(encodeRule(r))
		})
		if len(own) == 1 && own[0].StandsForList {
			lists[string(severity)] = cty.UnknownVal(cty.List(ruleType))
		}
	}
	return lists
}

func encodeList[T rule.Rule | string](items []T, ty cty.Type, encode func(T) cty.Value) cty.Value {
	if len(items) == 0 {
		return cty.ListValEmpty(ty)
	}
	elements := make([]cty.Value, len(items))
	for i, item := range items {
		elements[i] = encode(item)
	}
	return cty.ListVal(elements)
}

var noCodes = cty.NullVal(cty.List(cty.String))

func encodeCodes(codes []string) cty.Value { return encodeList(codes, cty.String, cty.StringVal) }

func encodeRule(r rule.Rule) map[string]cty.Value {
	return map[string]cty.Value{
		argCondition: encodeValue(r.Condition, cty.Bool, cty.BoolVal),
		argSummary:   encodeValue(r.Summary, cty.String, cty.StringVal),
		argDetails:   encodeValue(r.Details, cty.String, cty.StringVal),
		argCode:      encodeValue(r.Code, cty.String, cty.StringVal),
	}
}

func encodeValue[T bool | string](value rule.Value[T], ty cty.Type, known func(T) cty.Value) cty.Value {
	switch value.Is {
	case rule.Unknown:
		return cty.UnknownVal(ty)
	case rule.Null:
		return cty.NullVal(ty)
	default:
		return known(value.V)
	}
}

func encodeForCLI(value cty.Value) (*tfprotov5.DynamicValue, error) {
	encoded, err := msgpack.Marshal(value, value.Type())
	return &tfprotov5.DynamicValue{MsgPack: encoded}, err
}
