package validation

import (
	"slices"

	"terraform-provider-validation/validation/internal/rule"

	"github.com/hashicorp/go-cty/cty"
	"pgregory.net/rapid"
)

const lateCode = "(unknown)"

// firing is a true rule of a generated history.
type firing struct {
	headline, code string
	own            rule.Severity
}

// waiverModel has a date for the plan and one for the apply.
type waiverModel struct {
	rule            string
	atPlan, atApply cty.Value
}

// policyModel is the policy of one run of a generated history.
type policyModel struct {
	promote, demote, recordCodes bool
	waivers                      []waiverModel
	atApply                      bool
}

func drawPolicy(t *rapid.T, recordCodes bool) policyModel {
	m := policyModel{recordCodes: recordCodes, promote: rapid.Bool().Draw(t, argWarningsAsErrors), demote: rapid.IntRange(0, 2).Draw(t, "demote at 2") == 2}
	lives := map[string][2]cty.Value{
		"endless": {nullText, nullText}, "in force": {future, future}, "ended": {past, past},
		"unknown": {lateText, future}, "ends before apply": {future, past},
	}
	for range rapid.IntRange(0, 3).Draw(t, "waivers") {
		life := lives[rapid.SampledFrom([]string{"endless", "in force", "ended", "unknown", "ends before apply"}).Draw(t, "life")]
		m.waivers = append(m.waivers, waiverModel{rapid.SampledFrom([]string{"c@a", "c@b", "c"}).Draw(t, argRule), life[0], life[1]})
	}
	return m
}

func (m policyModel) expires(w waiverModel) cty.Value {
	if m.atApply {
		return w.atApply
	}
	return w.atPlan
}

func (m policyModel) arguments() map[string]cty.Value {
	var blocks []cty.Value
	for _, w := range m.waivers {
		blocks = append(blocks, waiver(w.rule, m.expires(w)))
	}
	return map[string]cty.Value{argWarningsAsErrors: cty.BoolVal(m.promote), argErrorsAsWarnings: cty.BoolVal(m.demote), blockWaiver: waivers(blocks...), argRecordCodes: cty.BoolVal(m.recordCodes)}
}

// sort divides the headlines of true rules by what they must show as.
func (m policyModel) sort(fired []firing) (errors, warnings []string) {
	for _, f := range fired {
		waived := slices.ContainsFunc(m.waivers, func(w waiverModel) bool {
			inForce := m.expires(w).IsNull() || m.expires(w).RawEquals(future)
			if f.code == lateCode {
				return inForce && f.own == rule.Warning // A warning waits to see, and an error does not.
			}
			return inForce && f.code != "" && (w.rule == f.code || w.rule == "c")
		})
		if !waived && !m.demote && (m.promote || f.own == rule.Error) {
			errors = append(errors, f.headline)
		} else {
			warnings = append(warnings, f.headline)
		}
	}
	return errors, warnings
}
