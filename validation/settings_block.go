package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

// blockSettings is what the provider block alone asks for.
func blockSettings(block cty.Value) (stack policy.Stack, diags diag.Diagnostics) {
	for _, o := range options {
		if o.isList {
			list, problems := o.parseList(attribute(block, o.argument))
			stack.Settings[o.role], diags = list, append(diags, problems...)
		} else {
			stack.Settings[o.role] = policy.Switch{Name: o.argument, On: boolIn(block, o.argument)}
		}
	}
	for i, object := range decodeList(attribute(block, blockWaiver)) {
		waiver, problems := parseWaiver(i, object)
		stack.Waivers, diags = append(stack.Waivers, &waiver), append(diags, problems...)
	}
	stack.BlockLenient = boolIn(block, argErrorsAsWarnings)
	return stack, diags
}

// hiders lists the arguments that keep an option's variable from counting. An unknown
// argument is set too.
func (o option) hiders(block cty.Value, stack *policy.Stack) (arguments []string) {
	if !attribute(block, o.argument).IsNull() {
		arguments = append(arguments, o.argument)
	}
	if o.role == policy.WaiveErrors && stack.OnlyBlockWaives() {
		arguments = append(arguments, argErrorsAsWarnings)
	}
	return arguments
}

func parseWaiver(i int, object cty.Value) (policy.Item, diag.Diagnostics) {
	waiver, err := policy.ParseWaiver(policy.WaiverBlock{
		Rule: textIn(object, argRule), Reason: textIn(object, argReason), Expires: textIn(object, argExpires), Quiet: boolIn(object, argQuiet),
	})
	if err != nil {
		return waiver, errorAt(cty.GetAttrPath(blockWaiver).IndexInt(i).GetAttr(err.Field), "Invalid waiver", "%s[%d].%v", blockWaiver, i, err)
	}
	return waiver, nil
}

func (o option) parseList(value cty.Value) (policy.List, diag.Diagnostics) {
	list, path := policy.List{Name: o.argument}, cty.GetAttrPath(o.argument)
	for i, item := range decodeList(value) {
		text := decodeValue(item, cty.Value.AsString)
		switch pattern, ok := policy.ParsePattern(text.V); {
		case ok:
			list.Patterns = append(list.Patterns, pattern)
		case text.Is == rule.Unknown:
			list.HasUnknown = true
		case text.Is == rule.Null:
			return list, errorAt(path, invalidPattern, "%s[%d] is null.\n\n%s", o.argument, i, policy.PatternSyntax)
		default:
			return list, errorAt(path, invalidPattern, "%s[%d] is %.80q.\n\n%s", o.argument, i, text.V, policy.PatternSyntax)
		}
	}
	return list, doubtList(path, list, policy.InArgument, o.role)
}
