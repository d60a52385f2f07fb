package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// blockPolicy is what the provider block alone asks for.
func blockPolicy(block cty.Value) (policy check.Policy, diags diag.Diagnostics) {
	for _, o := range options {
		if o.isList {
			list, problems := o.parseList(attribute(block, o.argument))
			policy.Settings[o.role], diags = list, append(diags, problems...)
		} else {
			policy.Settings[o.role] = check.Switch{Name: o.argument, On: boolIn(block, o.argument)}
		}
	}
	for i, object := range decodeList(attribute(block, blockWaiver)) {
		waiver, problems := parseWaiver(i, object)
		policy.Waivers, diags = append(policy.Waivers, &waiver), append(diags, problems...)
	}
	policy.BlockLenient = boolIn(block, argErrorsAsWarnings)
	return policy, diags
}

// hiders lists the arguments that keep an option's variable from counting. An unknown
// argument is set too.
func (o option) hiders(block cty.Value, policy *check.Policy) (arguments []string) {
	if !attribute(block, o.argument).IsNull() {
		arguments = append(arguments, o.argument)
	}
	if o.role == check.WaiveErrors && policy.OnlyBlockWaives() {
		arguments = append(arguments, argErrorsAsWarnings)
	}
	return arguments
}

func parseWaiver(i int, object cty.Value) (check.Item, diag.Diagnostics) {
	waiver, err := check.ParseWaiver(check.WaiverBlock{
		Rule: textIn(object, argRule), Reason: textIn(object, argReason), Expires: textIn(object, argExpires), Quiet: boolIn(object, argQuiet),
	})
	if err != nil {
		return waiver, errorAt(cty.GetAttrPath(blockWaiver).IndexInt(i).GetAttr(err.Field), "Invalid waiver", "%s[%d].%v", blockWaiver, i, err)
	}
	return waiver, nil
}

func (o option) parseList(value cty.Value) (check.List, diag.Diagnostics) {
	list, path := check.List{Name: o.argument}, cty.GetAttrPath(o.argument)
	for i, item := range decodeList(value) {
		text := decodeValue(item, cty.Value.AsString)
		switch pattern, ok := check.ParsePattern(text.V); {
		case ok:
			list.Patterns = append(list.Patterns, pattern)
		case text.Is == check.Unknown:
			list.HasUnknown = true
		case text.Is == check.Null:
			return list, errorAt(path, invalidPattern, "%s[%d] is null.\n\n%s", o.argument, i, check.PatternSyntax)
		default:
			return list, errorAt(path, invalidPattern, "%s[%d] is %.80q.\n\n%s", o.argument, i, text.V, check.PatternSyntax)
		}
	}
	return list, doubtList(path, list, check.InArgument, o.role)
}
