package validation

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"terraform-provider-validation/validation/internal/check"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

const (
	argIgnoreWarnings   = "ignore_warnings"
	argWarningsAsErrors = "warnings_as_errors"
	argErrorsAsWarnings = "errors_as_warnings"
)

var patternSyntax = regexp.MustCompile(`^[A-Za-z0-9_.*-]+$`)

// settingsSchema has no DefaultFunc, because a message must be able to say
// whether the argument or its variable was at work.
func settingsSchema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		argIgnoreWarnings: {
			Type:        schema.TypeList,
			Elem:        &schema.Schema{Type: schema.TypeString},
			Optional:    true,
			Description: "Drops warnings whose code matches one of these patterns; * matches any run of characters. Defaults to " + variable(argIgnoreWarnings) + ".",
		},
		argWarningsAsErrors: {
			Type:        schema.TypeBool,
			Optional:    true,
			Description: "Makes every warning that is not ignored fail the run. Defaults to " + variable(argWarningsAsErrors) + ".",
		},
		argErrorsAsWarnings: {
			Type:        schema.TypeBool,
			Optional:    true,
			Description: "Lets no rule fail the run, for tear-down and for tests. Defaults to " + variable(argErrorsAsWarnings) + ".",
		},
	}
}

// settingsType is the type of a provider block, which unlike a check has no id.
func settingsType() cty.Type {
	attributes := maps.Clone(objectType(settingsSchema()).AttributeTypes())
	delete(attributes, attrID)
	return cty.Object(attributes)
}

// variable names the environment variable that stands in for a null argument.
func variable(argument string) string { return "VALIDATION_" + strings.ToUpper(argument) }

// readPolicy reads the provider block and the environment. An unknown argument
// is set, so it hides its variable, and it counts as off.
func readPolicy(d configReader) (check.Policy, diag.Diagnostics) {
	patterns, patternDiags := readPatterns(setting(d, argIgnoreWarnings))
	promote, promoteDiags := readSwitch(d, argWarningsAsErrors)
	demote, demoteDiags := readSwitch(d, argErrorsAsWarnings)
	return check.Policy{IgnoreWarnings: patterns, WarningsAsErrors: promote, ErrorsAsWarnings: demote},
		slices.Concat(patternDiags, promoteDiags, demoteDiags)
}

// setting returns an argument of the provider block. Go callers that configure
// the provider with terraform.NewResourceConfigRaw supply no raw config.
func setting(d configReader, argument string) cty.Value {
	if raw := d.GetRawConfig(); !raw.IsNull() {
		return raw.GetAttr(argument)
	}
	if _, set := d.GetOkExists(argument); !set {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	if argument != argIgnoreWarnings {
		return cty.BoolVal(get[bool](d, argument))
	}
	patterns := make([]cty.Value, get[int](d, argument+".#"))
	for i := range patterns {
		patterns[i] = cty.StringVal(get[string](d, fmt.Sprintf("%s.%d", argument, i)))
	}
	return cty.TupleVal(patterns)
}

// readSwitch returns the name of what turned a setting on, or "" if it is off.
func readSwitch(d configReader, argument string) (string, diag.Diagnostics) {
	if value := setting(d, argument); !value.IsNull() {
		if value.RawEquals(cty.True) {
			return argument, nil
		}
		return "", nil
	}
	name := variable(argument)
	switch value := os.Getenv(name); strings.ToLower(strings.TrimSpace(value)) {
	case "true", "1":
		return name, nil
	case "false", "0", "":
		return "", nil
	default:
		return "", refusal(nil, "Invalid "+name,
			"The environment variable %s is %.80q. Set it to true, false, 1 or 0, or leave it empty.", name, value)
	}
}

func readPatterns(list cty.Value) ([]string, diag.Diagnostics) {
	if !list.IsNull() {
		return argumentPatterns(list)
	}
	name := variable(argIgnoreWarnings)
	value := strings.TrimSpace(os.Getenv(name))
	if value == "" {
		return nil, nil
	}
	var patterns []string
	for pattern := range strings.SplitSeq(value, ",") {
		pattern = strings.TrimSpace(pattern)
		if !patternSyntax.MatchString(pattern) {
			return nil, refusePattern(nil, fmt.Sprintf("The comma-separated environment variable %s holds %.80q", name, pattern))
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

func argumentPatterns(list cty.Value) ([]string, diag.Diagnostics) {
	if list.IsNull() || !list.IsKnown() {
		return nil, nil
	}
	var patterns []string
	for i, element := range list.AsValueSlice() {
		switch pattern := decodeValue(element, cty.Value.AsString).V; {
		case !element.IsKnown():
		case element.IsNull():
			return nil, refusePattern(cty.GetAttrPath(argIgnoreWarnings), fmt.Sprintf("%s[%d] is null", argIgnoreWarnings, i))
		case !patternSyntax.MatchString(pattern):
			return nil, refusePattern(cty.GetAttrPath(argIgnoreWarnings), fmt.Sprintf("%s[%d] is %.80q", argIgnoreWarnings, i, pattern))
		default:
			patterns = append(patterns, pattern)
		}
	}
	return patterns, nil
}

func refusePattern(path cty.Path, fault string) diag.Diagnostics {
	return refusal(path, "Invalid pattern",
		"%s. A pattern, such as vpc.*, must not be empty and may hold only the wildcard *, %s", fault, check.CodeAlphabet)
}

func refusal(path cty.Path, summary, format string, args ...any) diag.Diagnostics {
	return diag.Diagnostics{diagnostic(*check.Refuse(check.NoRule, summary, format, args...), path)}
}
