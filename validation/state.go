package validation

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"

	"terraform-provider-validation/validation/internal/check"
)

// state is what the wrapper plans and stores for a check: its configuration,
// unknown values included, and the computed attributes. The CLI fails an apply
// whose result differs from its plan, so both are made here.
func (k kind) state(config, prior check.Config, id cty.Value) cty.Value {
	attributes := k.encodeRules(rulesForState(config, prior))
	attributes[argStoreRules] = encodeValue(config.StoreRules, cty.Bool, cty.BoolVal)
	attributes[attrID] = id
	attributes[attrTriggered] = encodeValue(config.Triggered(), cty.Bool, cty.BoolVal)
	attributes[attrTriggeredCodes] = encodeCodes(config.TriggeredCodes())
	return cty.ObjectVal(attributes)
}

// rulesForState returns the rules as the state should hold them. It departs from the
// configuration in two ways, both so that a plan shows no change.
func rulesForState(config, prior check.Config) (rules []check.Rule, unknown bool) {
	if !config.StoresRules() {
		return nil, false
	}
	rules = slices.Clone(config.Rules)
	if prior.StoresRules() {
		for i := range min(len(rules), len(prior.Rules)) {
			rules[i] = keepBlanks(rules[i], prior.Rules[i])
		}
	}
	return rules, config.RulesUnknown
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
	return check.Rule{
		Condition: rule.Condition,
		Summary:   keep(rule.Summary, prior.Summary),
		Details:   keep(rule.Details, prior.Details),
		Code:      keep(rule.Code, prior.Code),
	}
}
