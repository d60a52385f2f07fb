package validation

import (
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// settings is what a configured provider hands to its callbacks.
type settings struct {
	policy check.Policy
	report report
}

// newSettings joins the provider block with the environment.
func newSettings(block providerBlock) (settings, diag.Diagnostics) {
	policy, diags := block.policy()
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
	report, problems := openReport(strings.TrimSpace(os.Getenv(envReport)))
	return settings{policy, report}, append(diags, problems...)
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
