package validation

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// judge is the one path that every check takes, at plan and at apply, in every form.
func (k kind) judge(config check.Config, s settings) diag.Diagnostics {
	if refusal := config.PlanRefusal(); refusal != nil {
		return diagnostics(config, *refusal)
	}
	verdicts := s.policy.Judge(config)
	return append(diagnostics(config, check.Messages(verdicts)...), s.report.add(k.name, verdicts)...)
}

// settingsIn returns the zero settings for a provider that was never configured.
func settingsIn(meta any) settings {
	s, _ := meta.(settings)
	return s
}
