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
	config := check.Config{Severity: k.severity, Block: k.block}
	if object.IsNull() {
		return config
	}
	config.StoreRules = decodeValue(object.GetAttr(argStoreRules), cty.Value.True)
	if !k.isList() {
		config.Rules = []check.Rule{decodeRule(object)}
		return config
	}
	rules, is := decodeList(object.GetAttr(k.block), decodeRule)
	config.Rules, config.RulesUnknown = rules, is == check.Unknown
	return config
}

func decodeRule(block cty.Value) check.Rule {
	if block.IsNull() {
		// Only a damaged state has such a block. The next apply writes over it.
		return check.Rule{}
	}
	return check.Rule{
		Condition: decodeValue(block.GetAttr(argCondition), cty.Value.True),
		Summary:   decodeText(block.GetAttr(argSummary)),
		Details:   decodeText(block.GetAttr(argDetails)),
		Code:      decodeText(block.GetAttr(argCode)),
	}
}

func decodeList[T check.Rule | check.WaiverBlock | check.Value[string]](list cty.Value, decode func(cty.Value) T) (items []T, is check.Presence) {
	if is = presence(list); is == check.Known {
		for _, element := range list.AsValueSlice() {
			items = append(items, decode(element))
		}
	}
	return items, is
}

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
