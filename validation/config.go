package validation

import (
	"fmt"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-validation/validation/internal/check"
)

// configReader is what schema.ResourceData and schema.ResourceDiff have in common.
type configReader interface {
	GetRawConfig() cty.Value
	GetOk(key string) (any, bool)
	GetOkExists(key string) (any, bool)
}

// read returns the configuration. Only the raw form tells false from null from
// unknown, but the SDK does not always supply it (schema.TestResourceDataRaw
// does not), and then it comes from GetOk.
//
// Ask d for an argument nowhere else. The wrapper runs the callbacks with no
// schema, and there GetOk reads every condition as false, without a word.
func (k kind) read(d configReader) check.Config {
	if raw := d.GetRawConfig(); !raw.IsNull() {
		return k.decode(raw)
	}
	config := check.Config{Severity: k.severity, Block: k.block}
	if !k.isList() {
		config.Rules = []check.Rule{getRule(d, "")}
		return config
	}
	for i := range get[int](d, k.block+".#") {
		config.Rules = append(config.Rules, getRule(d, fmt.Sprintf("%s.%d.", k.block, i)))
	}
	return config
}

func getRule(d configReader, prefix string) check.Rule {
	return check.Rule{
		Condition: check.Of(get[bool](d, prefix+argCondition)),
		Summary:   check.Of(get[string](d, prefix+argSummary)),
		Details:   check.Of(get[string](d, prefix+argDetails)),
		Code:      check.Of(get[string](d, prefix+argCode)),
	}
}

// get returns the zero value for a key that is not set.
func get[T bool | int | string](d configReader, key string) T {
	value, _ := d.GetOk(key)
	typed, _ := value.(T)
	return typed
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
	list := object.GetAttr(k.block)
	if config.RulesUnknown = !list.IsKnown(); list.IsKnown() && !list.IsNull() {
		for _, block := range list.AsValueSlice() {
			config.Rules = append(config.Rules, decodeRule(block))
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
		Condition: decodeValue(block.GetAttr(argCondition), cty.Value.True),
		Summary:   decodeValue(block.GetAttr(argSummary), cty.Value.AsString),
		Details:   decodeValue(block.GetAttr(argDetails), cty.Value.AsString),
		Code:      decodeValue(block.GetAttr(argCode), cty.Value.AsString),
	}
}

func decodeValue[T bool | string](value cty.Value, native func(cty.Value) T) check.Value[T] {
	switch {
	case !value.IsKnown():
		return check.Value[T]{Is: check.Unknown}
	case value.IsNull():
		return check.Value[T]{Is: check.Null}
	default:
		return check.Of(native(value))
	}
}
