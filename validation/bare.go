package validation

// All that serves only the bare provider, which has no wrapper, is in this file.

import (
	"errors"
	"fmt"
	"slices"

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
		return unknownsLost && (severity == check.Warning || s.policy.MayWaive())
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

// getConfig reads a check that has no raw form, as schema.TestResourceDataRaw makes it.
func (k kind) getConfig(d configReader) check.Config {
	config := check.Config{IsList: k.isList}
	add := func(prefix string, severity check.Severity, index int) {
		text := func(argument string) check.Value[string] { return check.Of(get[string](d, prefix+argument)) }
		config.Rules = append(config.Rules, check.Rule{
			Condition: check.Of(get[bool](d, prefix+argCondition)), Summary: text(argSummary), Details: text(argDetails), Code: text(argCode),
			Severity: severity, Index: index,
		})
	}
	for _, severity := range k.severities {
		if !k.isList {
			add("", severity, 0)
		}
		for i := range get[int](d, string(severity)+".#") {
			add(fmt.Sprintf("%s.%d.", severity, i), severity, i)
		}
	}
	return config
}

// getProviderBlock also reads a block that has no raw form, as terraform.NewResourceConfigRaw makes it.
func getProviderBlock(d *schema.ResourceData) providerBlock {
	if raw := d.GetRawConfig(); !raw.IsNull() {
		return decodeProviderBlock(raw)
	}
	block := providerBlock{switches: map[string]check.Value[bool]{}, lists: map[string][]check.Value[string]{}}
	for _, o := range options {
		switch {
		case !isSet(d, o.argument):
		case o.isList:
			items := make([]check.Value[string], get[int](d, o.argument+".#"))
			for i := range items {
				items[i] = check.Of(get[string](d, fmt.Sprintf("%s.%d", o.argument, i)))
			}
			block.lists[o.argument] = items
		default:
			block.switches[o.argument] = check.Of(get[bool](d, o.argument))
		}
	}
	block.switches[argRecordCodes] = check.Of(get[bool](d, argRecordCodes))
	for i := range get[int](d, blockWaiver+".#") {
		// An unknown value reads as one that is not set. The SDK has refused a required one that is missing.
		text := func(argument string, otherwise check.Presence) check.Value[string] {
			if key := fmt.Sprintf("%s.%d.%s", blockWaiver, i, argument); isSet(d, key) {
				return check.Of(get[string](d, key))
			}
			return check.Value[string]{Is: otherwise}
		}
		block.waivers = append(block.waivers, check.WaiverBlock{
			Rule: text(argRule, check.Unknown), Reason: text(argReason, check.Unknown), Expires: text(argExpires, check.Null),
			Quiet: check.Of(get[bool](d, fmt.Sprintf("%s.%d.%s", blockWaiver, i, argQuiet))),
		})
	}
	return block
}

// validateWaiverField is for the SDK's validate call, which the wrapper answers itself.
func validateWaiverField(value any, path cty.Path) diag.Diagnostics {
	text, _ := value.(string)
	index, _ := path[1].(cty.IndexStep)
	field, _ := path[2].(cty.GetAttrStep)
	i, _ := index.Key.AsBigFloat().Int64()
	fields := map[string]cty.Value{argRule: cty.DynamicVal, argReason: cty.DynamicVal, argExpires: cty.DynamicVal, argQuiet: cty.DynamicVal}
	fields[field.Name] = cty.StringVal(text)
	_, diags := parseWaiver(int(i), decodeWaiver(cty.ObjectVal(fields)))
	return onlyErrors(diags)
}

func isSet(d *schema.ResourceData, key string) bool {
	_, set := d.GetOkExists(key) //nolint:staticcheck // Nothing else tells false or "" from null.
	return set
}

// get returns the zero value for a key that is not set.
func get[T bool | int | string](d configReader, key string) T {
	value, _ := d.GetOk(key)
	typed, _ := value.(T)
	return typed
}
