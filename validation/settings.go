package validation

import (
	"os"
	"strings"
	"time"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/report"
	"terraform-provider-validation/validation/internal/rule"
)

// setup is what a configured provider hands to its callbacks.
type setup struct {
	stack       policy.Stack
	report      *report.Report
	recordCodes bool
	// cliVersion is known only to the wrapper.
	cliVersion string
}

func newSetup(block cty.Value) (setup, diag.Diagnostics) {
	stack, diags := blockSettings(block)
	stack.Now = time.Now()
	for _, o := range options {
		variable, problems := o.fromEnvironment()
		hiders := o.hiders(block, &stack)
		if o.role == policy.WaiveErrors {
			stack.HidesWaiveErrors = hiders != nil
		}
		if hiders == nil {
			stack.Settings[o.role] = variable
			diags = append(diags, problems...)
		} else if variable != nil && !problems.HasError() {
			stack.Hidden = append(stack.Hidden, policy.HiddenVariable{Setting: variable, Role: o.role, Arguments: hiders})
		}
	}
	enforce, problems := listVariable(envEnforce, policy.Enforce)
	stack.Settings[policy.Enforce] = enforce
	diags = append(diags, problems...)

	stack.Name, problems = stackVariable()
	diags = append(diags, problems...)
	stack.Policy, problems = readPolicy()
	diags = append(diags, problems...)

	recordCodes := boolIn(block, argRecordCodes)
	if recordCodes.Is == rule.Unknown {
		diags = append(diags, errorAt(cty.GetAttrPath(argRecordCodes), "Invalid record_codes argument",
			"The argument %q depends on a value that is known only at apply. "+
				"It must be known at plan, because it decides what the plan holds.", argRecordCodes)...)
	}

	r, problems := openReport()
	diags = append(diags, problems...)
	if r != nil && r.Full && !diags.HasError() {
		diags = append(diags, reportFailure(r, r.AddPatterns(&stack))...)
	}
	return setup{stack: stack, report: r, recordCodes: recordCodes.V}, diags
}

func openReport() (*report.Report, diag.Diagnostics) {
	full, diags := switchVariable(envReportAll)
	r := &report.Report{Path: strings.TrimSpace(os.Getenv(envReport)), Full: full.V, Now: time.Now}
	switch {
	case r.Path != "":
		return r, append(diags, reportFailure(r, r.Open())...)
	case r.Full:
		return nil, errorAt(nil, "No file for the full report",
			"%s is true, but %s is not set. Set that to the path of the report.", envReportAll, envReport)
	default:
		return nil, diags
	}
}

func reportFailure(r *report.Report, err error) diag.Diagnostics {
	if err == nil {
		return nil
	}
	return errorAt(nil, "Cannot write the report",
		"%s is %q: %v. Set it to a file that you can write, in a folder that exists, or leave it empty.",
		envReport, r.Path, err)
}

// setupIn returns the zero setup for a provider that was never configured.
func setupIn(meta any) setup {
	s, _ := meta.(setup)
	return s
}
