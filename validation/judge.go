package validation

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// judge is the one path that every check takes, at plan and at apply, in every form.
func (k kind) judge(config check.Config, s settings) diag.Diagnostics {
	if refusal := config.ValidateForPlan(); refusal != nil {
		return diagnostics(config, *refusal)
	}
	verdicts := s.policy.Judge(config)
	return append(diagnostics(config, check.Messages(verdicts)...), s.report.addRules(k.name, verdicts, &s.policy)...)
}
