package validation

import (
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"

	"terraform-provider-validation/validation/internal/check"
)

const invalidPattern = "Invalid pattern"

func readPatterns(argument string, list cty.Value) (check.Setting, diag.Diagnostics) {
	if list.IsNull() {
		return variablePatterns(variable(argument))
	}
	return argumentPatterns(argument, list)
}

func variablePatterns(name string) (check.Setting, diag.Diagnostics) {
	setting := check.Setting{Name: name}
	// cty puts text in the Unicode normal form in which a rule's summary arrives.
	for item := range strings.SplitSeq(cty.NormalizeString(os.Getenv(name)), ",") {
		if item = strings.TrimSpace(item); item == "" {
			continue // "$TEAM,$GLOBAL" leaves such a gap.
		}
		pattern, ok := check.ParsePattern(item)
		if !ok {
			return check.Setting{}, refusal(nil, invalidPattern,
				"The environment variable %s holds %.80q. Every comma in it ends a pattern, so write * for a comma in a summary.\n\n%s",
				name, item, check.PatternSyntax)
		}
		setting.Patterns = append(setting.Patterns, pattern)
	}
	return setting, refuseOnlyExclusions(setting, nil)
}

// argumentPatterns passes over what is unknown, which matches nothing yet.
func argumentPatterns(argument string, list cty.Value) (check.Setting, diag.Diagnostics) {
	setting, path := check.Setting{Name: argument}, cty.GetAttrPath(argument)
	if list.IsNull() || !list.IsKnown() {
		return setting, nil
	}
	for i, element := range list.AsValueSlice() {
		text := decodeValue(element, cty.Value.AsString)
		switch pattern, ok := check.ParsePattern(text.V); {
		case ok:
			setting.Patterns = append(setting.Patterns, pattern)
		case text.Is == check.Null:
			return check.Setting{}, refusal(path, invalidPattern, "%s[%d] is null.\n\n%s", argument, i, check.PatternSyntax)
		case text.Is == check.Known:
			return check.Setting{}, refusal(path, invalidPattern, "%s[%d] is %.80q.\n\n%s", argument, i, text.V, check.PatternSyntax)
		}
	}
	if !list.IsWhollyKnown() {
		return setting, nil
	}
	return setting, refuseOnlyExclusions(setting, path)
}

// refuseOnlyExclusions stops a list that reads as "all but these" and would match nothing.
func refuseOnlyExclusions(setting check.Setting, path cty.Path) diag.Diagnostics {
	if len(setting.Patterns) == 0 || slices.ContainsFunc(setting.Patterns, func(p check.Pattern) bool { return !p.Excludes }) {
		return nil
	}
	return refusal(path, "Only exclusions in "+setting.Name,
		"Every pattern in %s starts with !, so it matches no rule. Add a pattern for what to include, such as *.", setting.Name)
}
