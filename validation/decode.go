package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation/internal/check"
)

// configReader is what schema.ResourceData and schema.ResourceDiff have in common.
type configReader interface {
	GetRawConfig() cty.Value
	GetOk(key string) (any, bool)
	GetOkExists(key string) (any, bool)
}

// configIn returns a callback's configuration. Only the raw form tells false from
// null from unknown, but the SDK does not always supply it.
//
// Ask d for an argument nowhere else. The wrapper runs the callbacks with no
// schema, and there GetOk reads every condition as false, without a word.
func configIn(d configReader, block func() map[string]*schema.Schema) cty.Value {
	if raw := d.GetRawConfig(); !raw.IsNull() {
		return raw
	}
	return rebuild(d, "", block())
}

// attribute reads every attribute of a null object as null. A new check has such a
// prior state, and a damaged state can have such a block.
func attribute(object cty.Value, name string) cty.Value {
	if object.IsNull() {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return object.GetAttr(name)
}

// decode takes a configuration or a state.
func (k kind) decode(object cty.Value) check.Config {
	config := check.Config{IsList: k.isList, StoreRules: check.Of(false)}
	if !k.opaque {
		config.StoreRules = boolIn(object, argStoreRules)
	}
	for _, severity := range k.severities {
		blocks, is := []cty.Value{object}, check.Known
		if k.isList {
			blocks, is = decodeList(attribute(object, string(severity)))
		}
		for i, block := range blocks {
			config.Rules = append(config.Rules, check.Rule{
				Condition: boolIn(block, argCondition), Summary: textIn(block, argSummary), Details: textIn(block, argDetails), Code: textIn(block, argCode),
				Severity: severity, Index: i, StandsForList: is == check.Unknown,
			})
		}
	}
	return config
}

// decodeList reads a list of unknown length as one unknown element.
func decodeList(list cty.Value) (elements []cty.Value, is check.Presence) {
	switch is = presence(list); is {
	case check.Known:
		elements = list.AsValueSlice()
	case check.Unknown:
		elements = []cty.Value{cty.DynamicVal}
	}
	return elements, is
}

func boolIn(object cty.Value, name string) check.Value[bool] {
	return decodeValue(attribute(object, name), cty.Value.True)
}

func textIn(object cty.Value, name string) check.Value[string] {
	return decodeValue(attribute(object, name), cty.Value.AsString)
}

func decodeValue[T bool | string](value cty.Value, native func(cty.Value) T) check.Value[T] {
	if is := presence(value); is != check.Known {
		return check.Value[T]{Is: is}
	}
	return check.Of(native(value))
}

func presence(value cty.Value) check.Presence {
	switch {
	case !value.IsKnown():
		return check.Unknown
	case value.IsNull():
		return check.Null
	default:
		return check.Known
	}
}
