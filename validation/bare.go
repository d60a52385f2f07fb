package validation

// All that serves only the bare provider, which has no wrapper, is in this file.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation/internal/check"
)

// planBare plans with the SDK's own means.
func (k kind) planBare(d *schema.ResourceDiff, config check.Config, s settings) error {
	if config.StoreRules.Is == check.Known {
		config.StoreRules.V = true // The SDK stores the rules whatever this says, so they must fit a state.
	}
	diags, settled := k.judge(config, s, check.ResourcePlan)
	if diags.HasError() {
		return foldErrors(diags)
	}
	if settled && (d.GetRawConfig().IsNull() || d.GetRawConfig().IsWhollyKnown()) {
		return k.setResults(d.SetNew, config, s)
	}

	// Inside a block, the SDK takes an unknown for false or "". So when a stored list
	// has condition = false and the new condition is unknown, it plans the old false.
	// With no change planned the CLI would skip the check at apply, and a rule that
	// turned out true would pass. Planning the results as unknown brings the CLI back.
	//
	// That is enough for an error, which ends the run. After a warning the CLI goes
	// on, finds true where the plan said false, and fails with "inconsistent final
	// plan". A replacement is planned from scratch, and so keeps the unknown.
	result, changed := attrTriggered, any(!get[bool](d, attrTriggered))
	if k.opaque {
		result, changed = attrRevision, get[string](d, attrRevision)+"+"
	}
	if k.isList && slices.ContainsFunc(k.severities, func(severity check.Severity) bool {
		unknownsLost := !d.GetRawConfig().GetAttr(string(severity)).IsWhollyKnown() && len(d.GetChangedKeysPrefix(string(severity))) == 0
		return unknownsLost && (severity == check.Warning || mayWaive(&s.policy))
	}) {
		// ForceNew insists on a known change.
		if err := errors.Join(d.SetNew(result, changed), d.ForceNew(result)); err != nil {
			return err
		}
	}
	if !k.recordsCodes(s) {
		return d.SetNewComputed(result)
	}
	return errors.Join(d.SetNewComputed(result), d.SetNewComputed(attrTriggeredCodes))
}

// mayWaive reports whether a policy could let some error pass, now or once it is known.
func mayWaive(p *check.Policy) bool {
	all, _ := p.Settings[check.ErrorsAsWarnings].(check.Switch)
	some, _ := p.Settings[check.WaiveErrors].(check.List)
	return all.On.V || all.On.Is == check.Unknown || some.Patterns != nil || some.HasUnknown || p.Waivers != nil ||
		slices.ContainsFunc(p.Patterns(), func(c check.Cause) bool { return c.Setting == string(check.FileWaiver) })
}

// setResults sets the computed attributes of a check that is settled.
func (k kind) setResults(set func(key string, value any) error, config check.Config, s settings) error {
	var codes []string
	if k.recordsCodes(s) {
		codes = config.TriggeredCodes()
	}
	if k.opaque {
		return errors.Join(set(attrRevision, firstRevision), set(attrTriggeredCodes, codes))
	}
	return errors.Join(set(attrTriggered, config.Triggered().V), set(attrTriggeredCodes, codes))
}

// foldErrors makes the one error that CustomizeDiff can return.
func foldErrors(diags diag.Diagnostics) error {
	var paragraphs []string
	for _, d := range onlyErrors(diags) {
		paragraphs = append(paragraphs, d.Summary, d.Detail)
	}
	return distinct(headerPath).NewError(errors.New(check.JoinParagraphs(paragraphs)))
}

// rebuild reads a configuration that has no raw form, as schema.TestResourceDataRaw and
// terraform.NewResourceConfigRaw make it. Its keys start with the prefix.
func rebuild(d configReader, prefix string, block map[string]*schema.Schema) cty.Value {
	attributes := map[string]cty.Value{}
	for name, s := range block {
		switch _, set := d.GetOkExists(prefix + name); {
		case !set && !s.Required:
			attributes[name] = cty.NullVal(cty.DynamicPseudoType)
		case !set && strings.HasPrefix(prefix, blockWaiver):
			attributes[name] = cty.DynamicVal // The SDK has refused one that is missing, so it is unknown.
		case s.Type == schema.TypeBool:
			attributes[name] = cty.BoolVal(get[bool](d, prefix+name))
		case s.Type == schema.TypeString:
			attributes[name] = cty.StringVal(get[string](d, prefix+name))
		default:
			items := make([]cty.Value, get[int](d, prefix+name+".#"))
			for i := range items {
				if nested, isBlock := s.Elem.(*schema.Resource); isBlock {
					items[i] = rebuild(d, fmt.Sprint(prefix, name, ".", i, "."), nested.Schema)
				} else {
					items[i] = cty.StringVal(get[string](d, fmt.Sprint(prefix, name, ".", i)))
				}
			}
			attributes[name] = cty.TupleVal(items)
		}
	}
	return cty.ObjectVal(attributes)
}

// get returns the zero value for a key that is not set.
func get[T bool | int | string](d configReader, key string) T {
	value, _ := d.GetOk(key)
	typed, _ := value.(T)
	return typed
}
