package validation

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// judge is the one path that every check takes, at plan and at apply, in every form.
func judge(config check.Config, policy check.Policy) diag.Diagnostics {
	if refusal := config.PlanRefusal(); refusal != nil {
		return diagnostics(config, *refusal)
	}
	return diagnostics(config, check.Messages(policy.Judge(config))...)
}

// policyIn returns the zero policy for a provider that was never configured.
func policyIn(meta any) check.Policy {
	policy, _ := meta.(check.Policy)
	return policy
}
