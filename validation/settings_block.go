package validation

import (
	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

// providerBlock is the provider's configuration as plain values, by argument. What
// it lacks is null.
type providerBlock struct {
	switches map[string]check.Value[bool]
	lists    map[string][]check.Value[string]
	waivers  []check.WaiverBlock
}

func decodeProviderBlock(object cty.Value) providerBlock {
	if object.IsNull() {
		return providerBlock{}
	}
	block := providerBlock{switches: map[string]check.Value[bool]{}, lists: map[string][]check.Value[string]{}}
	for _, o := range options {
		if value := object.GetAttr(o.argument); !o.isList {
			block.switches[o.argument] = decodeBool(value)
		} else if items, is := decodeList(value); is != check.Null {
			block.lists[o.argument] = make([]check.Value[string], len(items))
			for i, item := range items {
				block.lists[o.argument][i] = decodeText(item)
			}
		}
	}
	block.switches[argRecordCodes] = decodeBool(object.GetAttr(argRecordCodes))
	waivers, _ := decodeList(object.GetAttr(blockWaiver))
	for _, waiver := range waivers {
		block.waivers = append(block.waivers, decodeWaiver(waiver))
	}
	return block
}

func decodeWaiver(block cty.Value) check.WaiverBlock {
	return check.WaiverBlock{
		Rule:    decodeText(block.GetAttr(argRule)),
		Reason:  decodeText(block.GetAttr(argReason)),
		Expires: decodeText(block.GetAttr(argExpires)),
		Quiet:   decodeBool(block.GetAttr(argQuiet)),
	}
}

// policy is what the block alone asks for.
func (b providerBlock) policy() (policy check.Policy, diags diag.Diagnostics) {
	for _, o := range options {
		if o.isList {
			list, problems := parseList(o.argument, b.lists[o.argument])
			policy.Settings[o.role], diags = list, append(diags, problems...)
		} else {
			policy.Settings[o.role] = check.Switch{Name: o.argument, On: b.switches[o.argument]}
		}
	}
	for i, block := range b.waivers {
		waiver, problems := parseWaiver(i, block)
		policy.Waivers, diags = append(policy.Waivers, waiver), append(diags, problems...)
	}
	// A root that sets errors_as_warnings to false relies on it: nothing from outside the block may soften an error.
	lenient := b.switches[argErrorsAsWarnings]
	policy.ShutsOutEnvironment = lenient.Is != check.Null && !lenient.V
	return policy, diags
}

// hiders lists the arguments that keep an option's variable from counting. An unknown
// argument is set too.
func (b providerBlock) hiders(o option, shutsOutEnvironment bool) (arguments []string) {
	if b.switches[o.argument].Is != check.Null || b.lists[o.argument] != nil {
		arguments = append(arguments, o.argument)
	}
	if o.role == check.WaiveErrors && shutsOutEnvironment {
		arguments = append(arguments, argErrorsAsWarnings)
	}
	return arguments
}

func parseWaiver(i int, block check.WaiverBlock) (check.Waiver, diag.Diagnostics) {
	path := cty.GetAttrPath(blockWaiver).IndexInt(i)
	waiver, err := check.ParseWaiver(block)
	if err != nil {
		return waiver, errorAt(path.GetAttr(err.Field), "Invalid waiver", "%s[%d].%v", blockWaiver, i, err)
	}
	return waiver, doubtSubjects(path.GetAttr(argRule), "a waiver block", waiver.Pattern)
}

func parseList(argument string, items []check.Value[string]) (check.List, diag.Diagnostics) {
	list, path := check.List{Name: argument}, cty.GetAttrPath(argument)
	for i, text := range items {
		switch pattern, ok := check.ParsePattern(text.V); {
		case ok:
			list.Patterns = append(list.Patterns, pattern)
		case text.Is == check.Unknown:
			list.Incomplete = true
		case text.Is == check.Null:
			return list, errorAt(path, invalidPattern, "%s[%d] is null.\n\n%s", argument, i, check.PatternSyntax)
		default:
			return list, errorAt(path, invalidPattern, "%s[%d] is %.80q.\n\n%s", argument, i, text.V, check.PatternSyntax)
		}
	}
	return list, append(requireInclusion(path, list), doubtSubjects(path, argument, list.Patterns...)...)
}
