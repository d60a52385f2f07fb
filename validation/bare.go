package validation

// All that serves only the bare provider, which has no wrapper, is in this file.

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func (vt validatorType) planBare(d *schema.ResourceDiff, validator rule.Validator, s setup) error {
	if validator.StoreRules.Is == rule.Known {
		validator.StoreRules.V = true // The SDK stores the rules whatever this says, so they must fit a state.
	}
	diags, settled := vt.judge(validator, s, policy.ResourcePlan)
	if diags.HasError() {
		return foldErrors(diags)
	}
	if settled && (d.GetRawConfig().IsNull() || d.GetRawConfig().IsWhollyKnown()) {
		return vt.setResults(planner(d), validator, s)
	}

	// Inside a block, the SDK takes an unknown for false or "". So when a stored list
	// has condition = false and the new condition is unknown, it plans the old false.
	// With no change planned the CLI would skip the validator at apply, and a rule that
	// turned out true would pass. Planning the results as unknown brings the CLI back.
	//
	// That is enough for an error, which ends the run. After a warning the CLI goes
	// on, finds true where the plan said false, and fails with "inconsistent final
	// plan". A replacement is planned from scratch, and so keeps the unknown.
	result, changed := attrTriggered, any(!get[bool](d, attrTriggered))
	if vt.opaque {
		result, changed = attrRevision, get[string](d, attrRevision)+"+"
	}
	losesAnUnknown := func(severity rule.Severity) bool {
		name := string(severity)
		isLost := !d.GetRawConfig().GetAttr(name).IsWhollyKnown() && len(d.GetChangedKeysPrefix(name)) == 0
		return isLost && (severity == rule.Warning || mayWaive(&s.stack))
	}
	if vt.IsList && slices.ContainsFunc(vt.Severities, losesAnUnknown) {
		// ForceNew insists on a known change.
		if err := errors.Join(d.SetNew(result, changed), d.ForceNew(result)); err != nil {
			return err
		}
	}
	switch {
	case !vt.recordsCodes(s):
		return d.SetNewComputed(result)
	case vt.opaque:
		return errors.Join(d.SetNewComputed(result), d.SetNewComputed(attrTriggeredCodes), d.SetNewComputed(attrErrorCodes))
	default:
		return errors.Join(d.SetNewComputed(result), d.SetNewComputed(attrTriggeredCodes))
	}
}

// planner is d.SetNew, but treats a null error_codes as validatorType.state does.
func planner(d *schema.ResourceDiff) func(key string, value any) error {
	return func(key string, value any) error {
		if key == attrErrorCodes && d.Id() != "" && attribute(d.GetRawState(), key).IsNull() &&
			!d.HasChanges(string(rule.Error), string(rule.Warning), attrRevision, attrTriggeredCodes) {
			return d.Clear(key)
		}
		return d.SetNew(key, value)
	}
}

func mayWaive(stack *policy.Stack) bool {
	all, _ := stack.Settings[policy.ErrorsAsWarnings].(policy.Switch)
	some, _ := stack.Settings[policy.WaiveErrors].(policy.List)
	return all.On.V || all.On.Is == rule.Unknown || some.Patterns != nil || some.HasUnknown || stack.Waivers != nil ||
		slices.ContainsFunc(stack.Patterns(), func(c policy.Cause) bool { return c.Setting == string(policy.PolicyWaiver) })
}

func (vt validatorType) setResults(set func(key string, value any) error, validator rule.Validator, s setup) error {
	var codes, ofErrors []string
	if vt.recordsCodes(s) {
		codes, ofErrors = validator.TriggeredCodes(), errorCodes(validator)
	}
	if vt.opaque {
		return errors.Join(set(attrRevision, firstRevision), set(attrTriggeredCodes, codes), set(attrErrorCodes, ofErrors))
	}
	return errors.Join(set(attrTriggered, validator.Triggered().V), set(attrTriggeredCodes, codes))
}

// foldErrors makes the one error that CustomizeDiff can return.
func foldErrors(diags diag.Diagnostics) error {
	var paragraphs []string
	for _, d := range onlyErrors(diags) {
		paragraphs = append(paragraphs, d.Summary, d.Detail)
	}
	return distinct(headerPath).NewError(errors.New(text.JoinParagraphs(paragraphs)))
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
