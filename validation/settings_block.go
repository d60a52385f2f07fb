package validation

import (
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

const invalidPattern = "Invalid pattern"

// providerBlock is the provider's configuration as plain values, by argument. What
// it lacks is null.
type providerBlock struct {
	switches map[string]check.Value[bool]
	lists    map[string]textList
	waivers  []check.WaiverBlock
}

type textList struct {
	items []check.Value[string]
	is    check.Presence
}

func decodeProviderBlock(object cty.Value) providerBlock {
	if object.IsNull() {
		return providerBlock{}
	}
	block := providerBlock{switches: map[string]check.Value[bool]{}, lists: map[string]textList{}}
	for _, o := range options {
		if value := object.GetAttr(o.argument); o.isList {
			items, is := decodeList(value, decodeText)
			block.lists[o.argument] = textList{items, is}
		} else {
			block.switches[o.argument] = decodeValue(value, cty.Value.True)
		}
	}
	var is check.Presence
	if block.waivers, is = decodeList(object.GetAttr(blockWaiver), decodeWaiver); is == check.Unknown {
		block.waivers = []check.WaiverBlock{decodeWaiver(cty.DynamicVal)}
	}
	return block
}

func decodeWaiver(block cty.Value) check.WaiverBlock {
	return check.WaiverBlock{
		Rule:    decodeText(block.GetAttr(argRule)),
		Reason:  decodeText(block.GetAttr(argReason)),
		Expires: decodeText(block.GetAttr(argExpires)),
	}
}

// policy is what the block alone asks for. What is unknown counts as off.
func (b providerBlock) policy() (policy check.Policy, diags diag.Diagnostics) {
	for _, o := range options {
		setting, problems := b.lists[o.argument].parse(o.argument)
		setting.On = b.switches[o.argument].V
		policy.Settings[o.role], diags = setting, append(diags, problems...)
	}
	for i, block := range b.waivers {
		waiver, problems := parseWaiver(i, block)
		policy.Waivers, diags = append(policy.Waivers, waiver), append(diags, problems...)
	}
	return policy, diags
}

func parseWaiver(i int, block check.WaiverBlock) (check.Waiver, diag.Diagnostics) {
	waiver, field, problem := check.ParseWaiver(block)
	if problem == "" {
		return waiver, nil
	}
	return waiver, errorAt(cty.GetAttrPath(blockWaiver).IndexInt(i).GetAttr(field), "Invalid waiver", "%s[%d].%s %s", blockWaiver, i, field, problem)
}

func (l textList) parse(argument string) (check.Setting, diag.Diagnostics) {
	setting, path := check.Setting{Name: argument}, cty.GetAttrPath(argument)
	for i, text := range l.items {
		switch pattern, ok := check.ParsePattern(text.V); {
		case ok:
			setting.Patterns = append(setting.Patterns, pattern)
		case text.Is == check.Null:
			return check.Setting{}, errorAt(path, invalidPattern, "%s[%d] is null.\n\n%s", argument, i, check.PatternSyntax)
		case text.Is == check.Known:
			return check.Setting{}, errorAt(path, invalidPattern, "%s[%d] is %.80q.\n\n%s", argument, i, text.V, check.PatternSyntax)
		}
	}
	if len(setting.Patterns) < len(l.items) {
		return setting, nil // An unknown item may be the one that includes.
	}
	return setting, requireInclusion(setting, path)
}

// requireInclusion stops a list that reads as "all but these" and would match nothing.
func requireInclusion(setting check.Setting, path cty.Path) diag.Diagnostics {
	if len(setting.Patterns) == 0 || slices.ContainsFunc(setting.Patterns, func(p check.Pattern) bool { return !p.Excludes }) {
		return nil
	}
	return errorAt(path, "Only exclusions in "+setting.Name,
		"Every pattern in %s starts with !, so it matches no rule. Add a pattern for what to include, such as *.", setting.Name)
}
