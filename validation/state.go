package validation

import (
	"slices"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
)

// state is what the wrapper plans and stores for a validator: its configuration,
// unknown values included, and the computed attributes. The CLI fails an apply
// whose result differs from its plan, so both are made here.
//
// The CLI comes back to a resource at apply only if its plan has a change. So a validator
// that is not settled has an unknown attribute, which can be that one change.
func (vt validatorType) state(validator rule.Validator, s setup, prior, id cty.Value, settled bool) cty.Value {
	attributes := vt.encodeRules(vt.rulesForState(validator, prior))
	attributes[attrID] = id
	attributes[attrTriggeredCodes] = noCodes
	if vt.recordsCodes(s) {
		attributes[attrTriggeredCodes] = unknownUnless(settled, encodeCodes(validator.TriggeredCodes()))
	}
	if vt.opaque {
		next := revision(s.cliVersion, validator.Rules, textIn(prior, attrRevision).V)
		attributes[attrRevision] = unknownUnless(settled, cty.StringVal(next))
		attributes[attrErrorCodes] = noCodes
		// A state from before error_codes has a null there, and filling it in must not be a plan's only change.
		if s.recordCodes && !cty.ObjectVal(attributes).RawEquals(prior) {
			attributes[attrErrorCodes] = unknownUnless(settled, encodeCodes(errorCodes(validator)))
		}
	} else {
		attributes[argStoreRules] = encodeValue(validator.StoreRules, cty.Bool, cty.BoolVal)
		attributes[attrTriggered] = encodeValue(validator.Triggered(), cty.Bool, cty.BoolVal)
	}
	return cty.ObjectVal(attributes)
}

// recordsCodes reports whether a rule that turns true is a change, in triggered_codes.
func (vt validatorType) recordsCodes(s setup) bool { return !vt.opaque || s.recordCodes }

// errorCodes returns the codes of the true rules that the author wrote as errors.
func errorCodes(validator rule.Validator) []string {
	isWarning := func(r rule.Rule) bool { return r.Severity == rule.Warning }
	validator.Rules = slices.DeleteFunc(slices.Clone(validator.Rules), isWarning)
	return validator.TriggeredCodes()
}

func unknownUnless(known bool, value cty.Value) cty.Value {
	if known {
		return value
	}
	return cty.UnknownVal(value.Type())
}

// rulesForState returns the rules as the state should hold them. It departs from the
// configuration in two ways, both so that a plan shows no change.
func (vt validatorType) rulesForState(validator rule.Validator, prior cty.Value) []rule.Rule {
	if !validator.StoresRules() {
		return nil
	}
	rules := slices.Clone(validator.Rules)
	if stored := vt.decode(prior); !prior.IsNull() && stored.StoresRules() {
		for i := range min(len(rules), len(stored.Rules)) {
			rules[i] = keepBlanks(rules[i], stored.Rules[i])
		}
	}
	return rules
}

// keepBlanks keeps the prior state's way of saying "no text". Where a configuration
// leaves details out it holds null, but state that the plain SDK wrote, such as
// tlkamp/validation's, holds "". Planning the null would update every such validator
// on the first run after a migration.
func keepBlanks(r, prior rule.Rule) rule.Rule {
	keep := func(text, old rule.Value[string]) rule.Value[string] {
		switch {
		case text == old || text.Is == rule.Unknown || text.V != "" || old.V != "":
			return text
		case mayStandInForBlocks(r):
			return rule.Value[string]{Is: rule.Unknown}
		default:
			return old
		}
	}
	r.Summary = keep(r.Summary, prior.Summary)
	r.Details = keep(r.Details, prior.Details)
	r.Code = keep(r.Code, prior.Code)
	return r
}
