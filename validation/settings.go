package validation

import (
	"os"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// settings is what a configured provider hands to its callbacks.
type settings struct {
	policy check.Policy
	report report
}

// newSettings joins the provider block with the environment and the clock.
func newSettings(block providerBlock) (settings, diag.Diagnostics) {
	policy, diags := block.policy()
	policy.Now = time.Now()
	for _, o := range options {
		variable, problems := o.fromEnvironment()
		if hiders := block.hiders(o); hiders == nil {
			policy.Settings[o.role], diags = variable, append(diags, problems...)
		} else if variable.Name != "" && !problems.HasError() {
			policy.Hidden = append(policy.Hidden, check.HiddenVariable{Setting: variable, Role: o.role, Arguments: hiders})
		}
	}
	enforce, problems := listVariable(envEnforce, check.Enforce)
	policy.Settings[check.Enforce], diags = enforce, append(diags, problems...)
	report, problems := startReport(&policy)
	return settings{policy, report}, append(diags, problems...)
}

func startReport(policy *check.Policy) (report, diag.Diagnostics) {
	r, diags := openReport(strings.TrimSpace(os.Getenv(envReport)))
	full, problems := switchVariable(envReportAll)
	r.full, diags = full.On, append(diags, problems...)
	switch {
	case !r.full || diags.HasError():
		return r, diags
	case r.path == "":
		return r, errorAt(nil, "No file for the full report", "%s is true, but %s is not set. Set that to the path of the report.", envReportAll, envReport)
	default:
		return r, r.addPatterns(policy)
	}
}

// hiders lists the arguments that keep an option's variable from counting. An unknown
// argument is set too.
func (b providerBlock) hiders(o option) (arguments []string) {
	if b.switches[o.argument].Is != check.Null || b.lists[o.argument].is != check.Null {
		arguments = append(arguments, o.argument)
	}
	if lenient := b.switches[argErrorsAsWarnings]; o.role == check.WaiveErrors && lenient.Is != check.Null && !lenient.V {
		// A root that sets this to false relies on it: no variable may soften an error.
		arguments = append(arguments, argErrorsAsWarnings)
	}
	return arguments
}

// settingsIn returns the zero settings for a provider that was never configured.
func settingsIn(meta any) settings {
	s, _ := meta.(settings)
	return s
}
