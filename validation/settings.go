package validation

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"terraform-provider-validation/validation/internal/check"
)

const (
	argIgnoreWarnings   = "ignore_warnings"
	argPromoteWarnings  = "promote_warnings"
	argWaiveErrors      = "waive_errors"
	argWarningsAsErrors = "warnings_as_errors"
	argErrorsAsWarnings = "errors_as_warnings"

	// These two belong to whoever runs the CLI. With no argument, no module can undo them.
	envEnforce = "VALIDATION_ENFORCE"
	envReport  = "VALIDATION_REPORT"
)

var patternArguments = []string{argIgnoreWarnings, argPromoteWarnings, argWaiveErrors}

// settings is what a configured provider hands to its callbacks.
type settings struct {
	policy check.Policy
	report report
}

// settingsSchema has no DefaultFunc, because a message must be able to say
// whether the argument or its variable was at work.
func settingsSchema() map[string]*schema.Schema {
	arguments := map[string]*schema.Schema{
		argIgnoreWarnings:   {Description: "Warnings that match these patterns are dropped."},
		argPromoteWarnings:  {Description: "Warnings that match these patterns fail the run."},
		argWaiveErrors:      {Description: "Rules that match these patterns do not fail the run, and show as warnings."},
		argWarningsAsErrors: {Description: "Every warning that is not ignored or waived fails the run."},
		argErrorsAsWarnings: {Description: "Errors show as warnings, for tear-down and for tests."},
	}
	for name, argument := range arguments {
		argument.Type, argument.Optional = schema.TypeBool, true
		if slices.Contains(patternArguments, name) {
			argument.Type, argument.Elem = schema.TypeList, &schema.Schema{Type: schema.TypeString}
		}
		argument.Description += " Defaults to `" + variable(name) + "`."
	}
	return arguments
}

// settingsType is the type of a provider block, which unlike a check has no id.
func settingsType() cty.Type {
	attributes := maps.Clone(objectType(settingsSchema()).AttributeTypes())
	delete(attributes, attrID)
	return cty.Object(attributes)
}

// variable names the environment variable that stands in for a null argument.
func variable(argument string) string { return "VALIDATION_" + strings.ToUpper(argument) }

// readSettings reads the provider block and the environment. An unknown argument
// is set, so it hides its variable, and it counts as off.
func readSettings(d configReader) (settings, diag.Diagnostics) {
	var diags diag.Diagnostics
	keep := func(setting check.Setting, refused diag.Diagnostics) check.Setting {
		diags = append(diags, refused...)
		return setting
	}
	lenient, waivers := argumentValue(d, argErrorsAsWarnings), argumentValue(d, argWaiveErrors)
	if waivers.IsNull() && !lenient.IsNull() && !lenient.RawEquals(cty.True) {
		// A root that sets this to false relies on it: no variable may soften an error.
		waivers = cty.EmptyTupleVal
	}
	policy := check.Policy{
		Enforce:          keep(variablePatterns(envEnforce)),
		IgnoreWarnings:   keep(readPatterns(argIgnoreWarnings, argumentValue(d, argIgnoreWarnings))),
		ErrorsAsWarnings: keep(readSwitch(argErrorsAsWarnings, lenient)),
		WaiveErrors:      keep(readPatterns(argWaiveErrors, waivers)),
		WarningsAsErrors: keep(readSwitch(argWarningsAsErrors, argumentValue(d, argWarningsAsErrors))),
		PromoteWarnings:  keep(readPatterns(argPromoteWarnings, argumentValue(d, argPromoteWarnings))),
	}
	report := report{path: strings.TrimSpace(os.Getenv(envReport))}
	return settings{policy, report}, append(diags, report.probe()...)
}

// argumentValue reads the provider block. Go callers that configure the provider
// with terraform.NewResourceConfigRaw supply no raw config.
func argumentValue(d configReader, argument string) cty.Value {
	if raw := d.GetRawConfig(); !raw.IsNull() {
		return raw.GetAttr(argument)
	}
	if _, set := d.GetOkExists(argument); !set {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	if !slices.Contains(patternArguments, argument) {
		return cty.BoolVal(get[bool](d, argument))
	}
	patterns := make([]cty.Value, get[int](d, argument+".#"))
	for i := range patterns {
		patterns[i] = cty.StringVal(get[string](d, fmt.Sprintf("%s.%d", argument, i)))
	}
	return cty.TupleVal(patterns)
}

func readSwitch(argument string, value cty.Value) (check.Setting, diag.Diagnostics) {
	if !value.IsNull() {
		return check.Setting{Name: argument, On: value.RawEquals(cty.True)}, nil
	}
	name := variable(argument)
	switch text := os.Getenv(name); strings.ToLower(strings.TrimSpace(text)) {
	case "true", "1":
		return check.Setting{Name: name, On: true}, nil
	case "false", "0", "":
		return check.Setting{}, nil
	default:
		return check.Setting{}, refusal(nil, "Invalid "+name,
			"The environment variable %s is %.80q. Set it to true, false, 1 or 0, or leave it empty.", name, text)
	}
}
