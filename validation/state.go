package validation

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-validation/validation/internal/check"
)

// state is what the wrapper plans and stores for a check: its configuration,
// unknown values included, and the computed attributes. The CLI fails an apply
// whose result differs from its plan, so both are made here.
//
// The CLI comes back to a resource at apply only if its plan has a change. So a check
// that is not settled has an unknown attribute, which can be that one change.
func (k kind) state(config check.Config, s settings, prior, id cty.Value, settled bool) cty.Value {
	attributes := k.encodeRules(k.rulesForState(config, prior))
	attributes[attrID] = id
	attributes[attrTriggeredCodes] = cty.NullVal(cty.List(cty.String))
	if k.recordsCodes(s) {
		attributes[attrTriggeredCodes] = unknownUnless(settled, encodeList(config.TriggeredCodes(), cty.String, cty.StringVal))
	}
	if k.opaque {
		attributes[attrRevision] = unknownUnless(settled, cty.StringVal(revision(s.cliVersion, config.Rules, textIn(prior, attrRevision).V)))
	} else {
		attributes[argStoreRules] = encodeValue(config.StoreRules, cty.Bool, cty.BoolVal)
		attributes[attrTriggered] = encodeValue(config.Triggered(), cty.Bool, cty.BoolVal)
	}
	return cty.ObjectVal(attributes)
}

// recordsCodes reports whether a rule that turns true is a change, in triggered_codes.
func (k kind) recordsCodes(s settings) bool { return !k.opaque || s.recordCodes }

func unknownUnless(known bool, value cty.Value) cty.Value {
	if known {
		return value
	}
	return cty.UnknownVal(value.Type())
}

// rulesForState returns the rules as the state should hold them. It departs from the
// configuration in two ways, both so that a plan shows no change.
func (k kind) rulesForState(config check.Config, prior cty.Value) []check.Rule {
	if !config.StoresRules() {
		return nil
	}
	rules := slices.Clone(config.Rules)
	if stored := k.decode(prior); !prior.IsNull() && stored.StoresRules() {
		for i := range min(len(rules), len(stored.Rules)) {
			rules[i] = keepBlanks(rules[i], stored.Rules[i])
		}
	}
	return rules
}

// keepBlanks keeps the prior state's way of saying "no text". Where a configuration
// leaves details out it holds null, but state that the plain SDK wrote, such as
// tlkamp/validation's, holds "". Planning the null would update every such check
// on the first run after a migration.
func keepBlanks(rule, prior check.Rule) check.Rule {
	keep := func(text, old check.Value[string]) check.Value[string] {
		switch {
		case text == old || text.Is == check.Unknown || text.V != "" || old.V != "":
			return text
		case mayStandInForBlocks(rule):
			return check.Value[string]{Is: check.Unknown}
		default:
			return old
		}
	}
	rule.Summary, rule.Details, rule.Code = keep(rule.Summary, prior.Summary), keep(rule.Details, prior.Details), keep(rule.Code, prior.Code)
	return rule
}
