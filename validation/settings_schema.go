package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation/internal/policy"
)

// This belongs to whoever runs the CLI, as do the variables below. With no argument, no module can undo them.
var envEnforce = policy.VariableFor(policy.Enforce.Name())

const (
	argRecordCodes = "record_codes"

	blockWaiver = "waiver"
	argRule     = "rule"
	argReason   = "reason"
	argExpires  = "expires"
	argQuiet    = "quiet"

	envPolicy    = "VALIDATION_POLICY"
	envStack     = "VALIDATION_STACK"
	envReport    = "VALIDATION_REPORT"
	envReportAll = "VALIDATION_REPORT_ALL"
)

// option is an argument of the provider block, and the variable that stands in for it
// while it is null. It is a list of patterns or a switch.
type option struct {
	role        policy.Role
	isList      bool
	description string
}

var options = []option{
	{policy.IgnoreWarnings, true, "Warnings that match these patterns are dropped."},
	{policy.ErrorsAsWarnings, false, "`true` shows errors as warnings, for tear-down and for tests. " +
		"`false` refuses waivers from outside this block."},
	{policy.WaiveErrors, true, "Rules that match these patterns do not fail the run, and show as warnings."},
	{policy.WarningsAsErrors, false, "Every warning that is not ignored or waived fails the run."},
	{policy.PromoteWarnings, true, "Warnings that match these patterns fail the run."},
}

func (o option) variable() string { return policy.VariableFor(o.role.Name()) }

// settingsSchema has no DefaultFunc, because a message must be able to say
// whether the argument or its variable was at work.
func settingsSchema() map[string]*schema.Schema {
	waiver := map[string]*schema.Schema{
		argRule: required(schema.TypeString, "One pattern, such as `bucket.public@www`. It cannot be an exclusion."),
		argReason: required(schema.TypeString,
			"Why the rule is waived. The message and the report give it. It cannot be blank."),
		argExpires: optional(schema.TypeString, "The first day that the waiver does not cover, "+
			"as a quoted date, or an RFC 3339 time. `\"never\"` and `null` mean no end."),
		argQuiet: optional(schema.TypeBool,
			"`true` keeps the rule out of the CLI's output until the waiver is about to end. It needs an end."),
	}
	arguments := map[string]*schema.Schema{
		argRecordCodes: optional(schema.TypeBool,
			"For `terraform test`: each `validation_rules` fills in `triggered_codes` and `error_codes`, "+
				"so a rule that turns true is a change. It must be known at plan, and has no variable."),
		blockWaiver: blocks(waiver, "Lets the rules that match one pattern pass as warnings, "+
			"for a reason and until a date. There may be any number of these blocks."),
	}
	for _, o := range options {
		argument := optional(schema.TypeBool, o.description+" Defaults to `"+o.variable()+"`.")
		if o.isList {
			argument.Type, argument.Elem = schema.TypeList, &schema.Schema{Type: schema.TypeString}
		}
		arguments[o.role.Name()] = argument
	}
	return arguments
}

// settingsType is the type of a provider block, which unlike a validator has no id.
func settingsType() cty.Type {
	return schema.InternalMap(settingsSchema()).CoreConfigSchema().ImpliedType()
}
