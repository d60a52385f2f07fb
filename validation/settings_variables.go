package validation

import (
	"os"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

func (o option) fromEnvironment() (check.Setting, diag.Diagnostics) {
	if o.isList {
		return listVariable(o.variable())
	}
	return switchVariable(o.variable())
}

func switchVariable(name string) (check.Setting, diag.Diagnostics) {
	switch text := os.Getenv(name); strings.ToLower(strings.TrimSpace(text)) {
	case "true", "1":
		return check.Setting{Name: name, On: true}, nil
	case "false", "0", "":
		return check.Setting{}, nil
	default:
		return check.Setting{}, errorAt(nil, "Invalid "+name,
			"The environment variable %s is %.80q. Set it to true, false, 1 or 0, or leave it empty.", name, text)
	}
}

func listVariable(name string) (check.Setting, diag.Diagnostics) {
	setting := check.Setting{Name: name}
	// cty puts text in the Unicode normal form in which a rule's summary arrives.
	for item := range strings.SplitSeq(cty.NormalizeString(os.Getenv(name)), ",") {
		if item = strings.TrimSpace(item); item == "" {
			continue // "$TEAM,$GLOBAL" leaves such a gap.
		}
		pattern, ok := check.ParsePattern(item)
		if !ok {
			return check.Setting{}, errorAt(nil, invalidPattern,
				"The environment variable %s holds %.80q. Every comma in it ends a pattern, so write * for a comma in a summary.\n\n%s",
				name, item, check.PatternSyntax)
		}
		setting.Patterns = append(setting.Patterns, pattern)
	}
	return setting, requireInclusion(setting, nil)
}
