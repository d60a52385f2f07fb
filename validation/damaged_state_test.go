package validation

import (
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/go-cty/cty"
	ctyjson "github.com/hashicorp/go-cty/cty/json"
	"pgregory.net/rapid"
)

// drawValue draws any value of a type, with nulls at every depth.
func drawValue(t *rapid.T, ty cty.Type) cty.Value {
	switch {
	case rapid.IntRange(0, 3).Draw(t, "null at 0") == 0:
		return cty.NullVal(ty)
	case ty == cty.Bool:
		return cty.BoolVal(rapid.Bool().Draw(t, "bool"))
	case ty == cty.String:
		return cty.StringVal(rapid.SampledFrom([]string{"", "a", "a b"}).Draw(t, "string"))
	case ty.IsObjectType():
		return drawObject(t, ty)
	}
	elements := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) cty.Value { return drawValue(t, ty.ElementType()) }), 0, 3).Draw(t, "list")
	if len(elements) == 0 {
		return cty.ListValEmpty(ty.ElementType())
	}
	return cty.ListVal(elements)
}

func drawObject(t *rapid.T, ty cty.Type) cty.Value {
	attributes := map[string]cty.Value{}
	for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
		attributes[name] = drawValue(t, ty.AttributeType(name))
	}
	return cty.ObjectVal(attributes)
}

func TestAnyStateThatFitsTheSchemaOpensAndIsRepairedOrDestroyed(t *testing.T) {
	t.Parallel()
	forEachType(t, func(t *rapid.T, typeName string) {
		vt := validatorTypes[typeName]
		serverName := rapid.SampledFrom([]string{"wrapped", "bare"}).Draw(t, "server")
		c := client{t, bothServers()[serverName], typeName}
		damaged := drawObject(t, objectType(vt.schema()))
		file, err := ctyjson.Marshal(damaged, damaged.Type())
		c.must(err)
		opened := c.open(rapid.Int64Range(0, stateVersion).Draw(t, "format"), string(file))
		if opened.errors != nil {
			t.Fatalf("%s does not open: %q", file, opened.errors)
		}

		config, none := configOf(vt, ruleValue(cty.False, "Fine")), cty.NullVal(damaged.Type())
		for _, prior := range []cty.Value{damaged, opened.state} {
			c.refresh(prior)
			if got := c.apply(prior, c.plan(prior, none).state, none); got.errors != nil || !got.state.IsNull() {
				t.Fatalf("destroying %#v gave %#v", prior, got)
			}
			plan := c.plan(prior, config)
			if serverName == "bare" && slices.Contains(plan.errors, "Null value found in list") {
				continue // The SDK refuses a null in triggered_codes before it calls us.
			}
			got := c.apply(prior, plan.state, config)
			rules := vt.decode(got.state).Rules
			repaired := len(rules) == 1 && rules[0].Summary.V == "Fine"
			if vt.opaque && serverName == "wrapped" {
				repaired = rules == nil
			}
			if got.errors != nil || !repaired || got.state.GetAttr(attrID).AsString() == "" {
				t.Fatalf("applying over %#v gave %#v", prior, got)
			}
		}
	})
}
