package validation

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// judge is the one path that every check takes, at plan and at apply, in every form.
// A check is not settled while something is left to judge at apply.
func (k kind) judge(config check.Config, s settings, when check.Moment) (diags diag.Diagnostics, settled bool) {
	if refusal := config.ValidateForPlan(); refusal != nil {
		return diagnostics(config, *refusal), false
	}
	verdicts, settled := s.policy.Judge(config, when)
	diags = diagnostics(config, check.Messages(verdicts)...)
	if s.report != nil {
		diags = append(diags, reportFailure(s.report, s.report.AddRules(k.name, verdicts, &s.policy))...)
	}
	return diags, settled
}
