package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/policy"
	"terraform-provider-validation/validation/internal/rule"
)

func blockSettings(block cty.Value) (stack policy.Stack, diags diag.Diagnostics) {
	for _, o := range options {
		if o.isList {
			list, problems := o.parseList(attribute(block, o.role.Name()))
			stack.Settings[o.role] = list
			diags = append(diags, problems...)
		} else {
			stack.Settings[o.role] = policy.Switch{Name: o.role.Name(), On: boolIn(block, o.role.Name())}
		}
	}
	for i, object := range decodeList(attribute(block, blockWaiver)) {
		waiver, problems := parseWaiver(i, object)
		stack.Waivers = append(stack.Waivers, &waiver)
		diags = append(diags, problems...)
	}
	stack.BlockLenient = boolIn(block, policy.ErrorsAsWarnings.Name())
	return stack, diags
}

// hiders lists the arguments that keep an option's variable from counting. An unknown
// argument is set too.
func (o option) hiders(block cty.Value, stack *policy.Stack) (arguments []string) {
	if !attribute(block, o.role.Name()).IsNull() {
		arguments = append(arguments, o.role.Name())
	}
	if o.role == policy.WaiveErrors && stack.OnlyBlockWaives() {
		arguments = append(arguments, policy.ErrorsAsWarnings.Name())
	}
	return arguments
}

func parseWaiver(i int, object cty.Value) (policy.Item, diag.Diagnostics) {
	waiver, field, problem := policy.ParseWaiver(policy.WaiverBlock{
		Rule: textIn(object, argRule), Reason: textIn(object, argReason),
		Expires: textIn(object, argExpires), Quiet: boolIn(object, argQuiet),
	})
	if problem != "" {
		path := cty.GetAttrPath(blockWaiver).IndexInt(i).GetAttr(field)
		return waiver, errorAt(path, "Invalid waiver", "%s[%d].%s %s", blockWaiver, i, field, problem)
	}
	return waiver, nil
}

func (o option) parseList(value cty.Value) (policy.List, diag.Diagnostics) {
	list := policy.List{Name: o.role.Name()}
	path := cty.GetAttrPath(list.Name)
	for i, item := range decodeList(value) {
		text := decodeValue(item, cty.Value.AsString)
		switch pattern, ok := policy.ParsePattern(text.V); {
		case ok:
			list.Patterns = append(list.Patterns, pattern)
		case text.Is == rule.Unknown:
			list.HasUnknown = true
		case text.Is == rule.Null:
			return list, errorAt(path, invalidPattern, "%s[%d] is null.\n\n%s", list.Name, i, policy.PatternSyntax)
		default:
			return list, errorAt(path, invalidPattern, "%s[%d] is %.80q.\n\n%s", list.Name, i, text.V, policy.PatternSyntax)
		}
	}
	return list, doubtList(path, list, policy.InArgument, o.role)
}

const invalidPattern, ambiguousPattern = "Invalid pattern", "Ambiguous pattern"

// doubtList speaks of a list whose patterns are well formed, but would not do what their author meant.
func doubtList(path cty.Path, l policy.List, origin policy.Origin, role policy.Role) (diags diag.Diagnostics) {
	// Such a list reads as "all but these". An unknown item may be the one that includes.
	if !l.HasUnknown && l.OnlyExcludes() {
		diags = errorAt(path, "Only exclusions in "+l.Name,
			"Every pattern in %s starts with !, so it matches no rule. Add a pattern for what to include, such as *.", l.Name)
	}
	for _, doubt := range l.Doubts(origin, role) {
		tell := warningAt
		if doubt.Refused {
			tell = errorAt
		}
		diags = append(diags, tell(path, ambiguousPattern, "%s", doubt.Text)...)
	}
	return diags
}
