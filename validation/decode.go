package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation/internal/rule"
)

type configReader interface {
	GetRawConfig() cty.Value
	GetOk(key string) (any, bool)
	GetOkExists(key string) (any, bool)
}

// configIn returns a callback's configuration. Only the raw form tells false from
// null from unknown, but the SDK does not always supply it.
func configIn(d configReader, block func() map[string]*schema.Schema) cty.Value {
	if raw := d.GetRawConfig(); !raw.IsNull() {
		return raw
	}
	return rebuild(d, "", block())
}

// attribute reads every attribute of a null object as null. A new validator has such a
// prior state, and a damaged state can have such a block.
func attribute(object cty.Value, name string) cty.Value {
	if object.IsNull() {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return object.GetAttr(name)
}

func (vt validatorType) decode(object cty.Value) rule.Validator {
	validator := rule.Validator{IsList: vt.IsList, StoreRules: rule.Of(false)}
	if !vt.opaque {
		validator.StoreRules = boolIn(object, argStoreRules)
	}
	for _, severity := range vt.Severities {
		list := cty.TupleVal([]cty.Value{object})
		if vt.IsList {
			list = attribute(object, string(severity))
		}
		for i, block := range decodeList(list) {
			validator.Rules = append(validator.Rules, rule.Rule{
				Condition: boolIn(block, argCondition), Summary: textIn(block, argSummary),
				Details: textIn(block, argDetails), Code: textIn(block, argCode),
				Severity: severity, Index: i, StandsForList: !list.IsKnown(),
			})
		}
	}
	return validator
}

// decodeList reads a list of unknown length as one unknown element.
func decodeList(list cty.Value) []cty.Value {
	switch {
	case !list.IsKnown():
		return []cty.Value{cty.DynamicVal}
	case list.IsNull():
		return nil
	default:
		return list.AsValueSlice()
	}
}

func boolIn(object cty.Value, name string) rule.Value[bool] {
	return decodeValue(attribute(object, name), cty.Value.True)
}

func textIn(object cty.Value, name string) rule.Value[string] {
	return decodeValue(attribute(object, name), cty.Value.AsString)
}

func decodeValue[T bool | string](value cty.Value, native func(cty.Value) T) rule.Value[T] {
	switch {
	case !value.IsKnown():
		return rule.Value[T]{Is: rule.Unknown}
	case value.IsNull():
		return rule.Value[T]{}
	default:
		return rule.Of(native(value))
	}
}
