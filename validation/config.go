package validation

import (
	"fmt"

	"github.com/hashicorp/go-cty/cty"
)

// configReader is what schema.ResourceData and schema.ResourceDiff have in common.
type configReader interface {
	GetRawConfig() cty.Value
	GetOk(key string) (any, bool)
	GetOkExists(key string) (any, bool)
}

// config returns the configuration. Only the raw form tells false from null from
// unknown, but the SDK does not always supply it (schema.TestResourceDataRaw
// does not), and then it is rebuilt from GetOk.
func (k kind) config(d configReader) cty.Value {
	if raw := d.GetRawConfig(); !raw.IsNull() {
		return raw
	}
	if !k.isList() {
		return rebuildRule(d, "")
	}
	blocks := make([]cty.Value, get[int](d, k.block+".#"))
	for i := range blocks {
		blocks[i] = rebuildRule(d, fmt.Sprintf("%s.%d.", k.block, i))
	}
	return cty.ObjectVal(map[string]cty.Value{k.block: cty.TupleVal(blocks)})
}

func rebuildRule(d configReader, prefix string) cty.Value {
	return cty.ObjectVal(map[string]cty.Value{
		argCondition: cty.BoolVal(get[bool](d, prefix+argCondition)),
		argSummary:   cty.StringVal(get[string](d, prefix+argSummary)),
		argDetails:   cty.StringVal(get[string](d, prefix+argDetails)),
		argCode:      cty.StringVal(get[string](d, prefix+argCode)),
	})
}

// get returns the zero value for a key that is not set.
func get[T bool | int | string](d configReader, key string) T {
	value, _ := d.GetOk(key)
	typed, _ := value.(T)
	return typed
}

// blocks returns one object for each rule of a configuration or a state. known is
// false when the list itself is unknown, as a dynamic block can make it.
func (k kind) blocks(object cty.Value) (blocks []cty.Value, known bool) {
	if object.IsNull() {
		return nil, true
	}
	if !k.isList() {
		return []cty.Value{object}, true
	}
	list := object.GetAttr(k.block)
	if !list.IsKnown() || list.IsNull() {
		return nil, list.IsKnown()
	}
	return list.AsValueSlice(), true
}

// conditionPath locates the condition of rule i, so that the CLI quotes its line.
func (k kind) conditionPath(i int) cty.Path {
	if !k.isList() {
		return cty.GetAttrPath(argCondition)
	}
	return cty.GetAttrPath(k.block).IndexInt(i).GetAttr(argCondition)
}

// knownString returns "" for a string that is null or unknown.
func knownString(value cty.Value) string {
	if value.IsNull() || !value.IsKnown() {
		return ""
	}
	return value.AsString()
}
