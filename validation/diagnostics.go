package validation

import (
	"fmt"
	"slices"

	"terraform-provider-validation/validation/internal/message"
	"terraform-provider-validation/validation/internal/rule"
	"terraform-provider-validation/validation/internal/text"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

func diagnostics(validator rule.Validator, messages ...message.Message) diag.Diagnostics {
	var diags diag.Diagnostics
	for _, m := range messages {
		severity := diag.Error
		if m.Severity == rule.Warning {
			severity = diag.Warning
		}
		path := distinct(quotedPath(validator, m.Rule))
		diags = append(diags, diag.Diagnostic{Severity: severity, Summary: m.Summary, Detail: m.Detail, AttributePath: path})
	}
	return diags
}

func refused(validator rule.Validator, r *rule.Refusal) diag.Diagnostics {
	m := message.Message{Severity: rule.Error, Summary: r.Summary, Detail: r.Detail, Rule: r.Rule}
	return diagnostics(validator, m)
}

// errorAt refuses bad input that is not in a rule.
func errorAt(path cty.Path, summary, format string, args ...any) diag.Diagnostics {
	detail := text.Printable(fmt.Sprintf(format, args...))
	return diag.Diagnostics{{Severity: diag.Error, Summary: summary, Detail: detail, AttributePath: path}}
}

// warningAt is for a setting that takes effect, though its author may have meant something else.
func warningAt(path cty.Path, summary, format string, args ...any) diag.Diagnostics {
	diags := errorAt(path, summary, format, args...)
	diags[0].Severity = diag.Warning
	return diags
}

func onlyErrors(diags diag.Diagnostics) diag.Diagnostics {
	return slices.DeleteFunc(diags, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

// headerPath makes the CLI quote a validator's first line, as it does for any attribute
// that the configuration does not set.
var headerPath = cty.GetAttrPath(attrTriggeredCodes)

// quotedPath chooses the line that the CLI quotes. It is the rule's condition even
// when another argument is refused, since that one could be the oversized text.
func quotedPath(validator rule.Validator, r *rule.Rule) cty.Path {
	switch {
	case r == nil:
		return headerPath
	case !validator.IsList:
		return cty.GetAttrPath(argCondition)
	default:
		return cty.GetAttrPath(string(r.Severity)).IndexInt(r.Index).GetAttr(argCondition)
	}
}

// toProtocol stands in for the SDK's converter, which is internal.
func toProtocol(diags diag.Diagnostics) (converted []*tfprotov5.Diagnostic) {
	for _, d := range diags {
		severity := tfprotov5.DiagnosticSeverityError
		if d.Severity == diag.Warning {
			severity = tfprotov5.DiagnosticSeverityWarning
		}
		converted = append(converted, &tfprotov5.Diagnostic{
			Severity: severity, Summary: d.Summary, Detail: d.Detail, Attribute: toProtocolPath(d.AttributePath),
		})
	}
	return converted
}

func toProtocolPath(path cty.Path) (converted *tftypes.AttributePath) {
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			converted = converted.WithAttributeName(step.Name)
		case cty.IndexStep:
			index, _ := step.Key.AsBigFloat().Int64()
			converted = converted.WithElementKeyInt(int(index))
		}
	}
	return converted
}
