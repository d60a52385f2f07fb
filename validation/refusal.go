package validation

import (
	"fmt"
	"regexp"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
)

const (
	mebibyte    = 1 << 20
	maxRules    = 10_000
	maxTextSize = 1 * mebibyte
	// A plan request holds a list three times and the transport stops at 256 MiB.
	// Without this limit a list could be created and then never planned again.
	maxListSize = 64 * mebibyte

	codeAlphabet = "ASCII letters, digits and the characters _ . -"
)

var codeSyntax = regexp.MustCompile(`^[A-Za-z0-9_.-]*$`)

// refuse returns the first reason why a configuration cannot be checked, or nil.
// A refusal is not a rule: it does not wait for a true condition, and policy
// cannot soften it. The SDK's own validators would not do, because it skips them
// for a whole list when one value in it is unknown.
func (k kind) refuse(config cty.Value) diag.Diagnostics {
	blocks, _ := k.blocks(config)
	if len(blocks) > maxRules {
		return refusal(nil, "Too many rules",
			"There are %d %q blocks, and the limit is 10,000. Split them over several lists.", len(blocks), k.block)
	}
	size := 0
	for i, block := range blocks {
		if refused := k.refuseRule(i, block); refused != nil {
			return refused
		}
		for _, argument := range textArguments {
			size += len(knownString(block.GetAttr(argument)))
		}
	}
	if size > maxListSize {
		return refusal(nil, "Text too long",
			"The %q blocks hold %d bytes of text, and the limit for one list is %d MiB. Split them over several lists.",
			k.block, size, maxListSize/mebibyte)
	}
	return nil
}

// refuseRule points at the rule's condition whichever argument is at fault: the
// CLI prints the lines it is pointed at, and those could be the oversized text.
func (k kind) refuseRule(i int, block cty.Value) diag.Diagnostics {
	for _, argument := range []string{argCondition, argSummary} {
		if block.GetAttr(argument).IsNull() {
			return refusal(k.conditionPath(i), "Missing required argument",
				"The argument %q is required, but it is null.", k.argumentName(i, argument))
		}
	}
	for _, argument := range textArguments {
		if size := len(knownString(block.GetAttr(argument))); size > maxTextSize {
			return refusal(k.conditionPath(i), "Text too long",
				"The argument %q has %d bytes, and the limit is %d MiB.", k.argumentName(i, argument), size, maxTextSize/mebibyte)
		}
	}
	if code := knownString(block.GetAttr(argCode)); !codeSyntax.MatchString(code) {
		return refusal(k.conditionPath(i), "Invalid code",
			"The argument %q is %.80q. A code, such as vpc.old_cidr, may hold only %s", k.argumentName(i, argCode), code, codeAlphabet)
	}
	return nil
}

func (k kind) argumentName(i int, argument string) string {
	if !k.isList() {
		return argument
	}
	return fmt.Sprintf("%s[%d].%s", k.block, i, argument)
}

func refusal(path cty.Path, summary, format string, args ...any) diag.Diagnostics {
	return diag.Diagnostics{{
		Severity:      diag.Error,
		Summary:       summary,
		Detail:        fmt.Sprintf(format, args...),
		AttributePath: path,
	}}
}
