package validation

import (
	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-validation/validation/internal/check"
)

// configReader is what schema.ResourceData and schema.ResourceDiff have in common.
type configReader interface {
	GetRawConfig() cty.Value
	GetOk(key string) (any, bool)
}

// configFrom returns a callback's configuration. Only the raw form tells false from
// null from unknown, but the SDK does not always supply it.
//
// Ask d for an argument nowhere else. The wrapper runs the callbacks with no
// schema, and there GetOk reads every condition as false, without a word.
func (k kind) configFrom(d configReader) check.Config {
	if raw := d.GetRawConfig(); !raw.IsNull() {
		return k.decode(raw)
	}
	return k.getConfig(d)
}

// decode takes a configuration or a state. A null one has no rules.
func (k kind) decode(object cty.Value) check.Config {
	config := check.Config{IsList: k.isList, StoreRules: check.Of(false)}
	if object.IsNull() {
		return config
	}
	if !k.opaque {
		config.StoreRules = decodeBool(object.GetAttr(argStoreRules))
	}
	for _, severity := range k.severities {
		blocks, is := []cty.Value{object}, check.Known
		if k.isList {
			blocks, is = decodeList(object.GetAttr(string(severity)))
		}
		for i, block := range blocks {
			rule := decodeRule(block)
			rule.Severity, rule.Index, rule.StandsForList = severity, i, is == check.Unknown
			config.Rules = append(config.Rules, rule)
		}
	}
	return config
}

func decodeRule(block cty.Value) check.Rule {
	if block.IsNull() {
		// Only a damaged state has such a block. The next apply writes over it.
		return check.Rule{}
	}
	return check.Rule{
		Condition: decodeBool(block.GetAttr(argCondition)),
		Summary:   decodeText(block.GetAttr(argSummary)),
		Details:   decodeText(block.GetAttr(argDetails)),
		Code:      decodeText(block.GetAttr(argCode)),
	}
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

func decodeBool(value cty.Value) check.Value[bool] { return decodeValue(value, cty.Value.True) }

func decodeText(value cty.Value) check.Value[string] { return decodeValue(value, cty.Value.AsString) }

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

// textIn returns an attribute of a state, or "" if there is no state or no value.
func textIn(state cty.Value, attribute string) string {
	if state.IsNull() {
		return ""
	}
	return decodeText(state.GetAttr(attribute)).V
}
